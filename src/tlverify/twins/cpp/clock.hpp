// Calls the checker's `tick` every few milliseconds. That may throw, which abandons the check.
#pragma once

#include <cstdint>
#include <functional>

using Tick = std::function<void()>;

class Clock {
  public:
    explicit Clock(const Tick& tick) : tick_(tick) {}

    // A step is about one operation on a word.
    void spend(std::int64_t steps) {
        spent_ += steps;
        if (spent_ < next_tick_) return;
        next_tick_ = spent_ + STEPS_BETWEEN_TICKS;
        tick_();
    }

    std::int64_t spent() const { return spent_; }

  private:
    static constexpr std::int64_t STEPS_BETWEEN_TICKS = 2'000'000;
    const Tick& tick_;
    std::int64_t spent_ = 0, next_tick_ = STEPS_BETWEEN_TICKS;
};
