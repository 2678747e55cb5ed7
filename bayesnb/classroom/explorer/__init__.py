"""From a view function and its controls to live plots."""
