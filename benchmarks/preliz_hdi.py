"""Runs in PreliZ's own environment: times each [family, parameters] given as JSON."""

import json
import sys
from functools import partial

import preliz
from timing import seconds

results = []
for family, parameters in json.loads(sys.argv[1]):
    dist = getattr(preliz, family)(*parameters)
    hdi, eti = partial(dist.hdi, 0.95, fmt="none"), partial(dist.eti, 0.95, fmt="none")
    results.append({"hdi": seconds(hdi), "eti": seconds(eti), "ends": list(map(float, hdi()))})
print(json.dumps(results))
