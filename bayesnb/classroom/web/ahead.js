// The states of the slider in hand, which Python works out before they are needed.
// They hold for one setting of the board's other controls.

class Ahead {
  constructor(slider, states) {
    Object.assign(this, {slider, name: slider.name, states, direction: 1, paused: false});
    this.position = this.onShow = slider.valueAsNumber;
  }

  moveTo(position) {
    this.direction = Math.sign(position - this.position) || this.direction;
    this.leaping = Math.abs(position - this.position) > 1;
    this.position = position;
    this.paused = false;
  }

  // The state at the handle or, failing that, the last one that the handle has passed.
  nearest() {
    const back = Math.sign(this.onShow - this.position);
    for (let at = this.position; ; at += back) {
      if (this.states.has(at) && (at != this.onShow || at == this.position))
        return this.states.get((this.onShow = at));
      if (at == this.onShow) return null;
    }
  }

  // The next stops, for a key, and stops all along the track, for a drag.
  wanted() {
    const {position, direction, slider} = this, last = Number(slider.max);
    const near = [1, -1, 2, 3, -2, 4].map((steps) => position + steps * direction);
    const count = Math.min(last + 1, 72);
    const track = Array.from({length: count}, (_, i) => Math.round((i * last) / (count - 1 || 1)));
    const distance = (at) => Math.abs(at - position) * ((at - position) * direction < 0 ? 4 : 1);
    track.sort((a, b) => distance(a) - distance(b));
    const order = this.leaping && slider.matches(":active") ? track : [...near, ...track];
    const missing = [...new Set(order)].filter((at) => at >= 0 && at <= last && !this.states.has(at));
    return this.paused ? [] : missing.slice(0, 12);
  }

  keep(position, state) {
    if (this.states.size > 400) this.states.delete(this.states.keys().next().value);
    this.states.set(position, state);
  }
}
