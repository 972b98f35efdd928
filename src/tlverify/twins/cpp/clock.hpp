// Calls the checker's `tick` every few milliseconds, which may throw and so abandon the check. It also guards the
// stack, so every recursion that may go deep must spend some steps at each level.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <functional>
#include <stdexcept>

using Tick = std::function<void()>;

class Clock {
  public:
    explicit Clock(const Tick& tick) : tick_(tick) {}  // it must live on the stack

    // A step is about one operation on a word.
    void spend(std::int64_t steps) {
        const char here = 0;
        if (std::abs(std::intptr_t(&here) - std::intptr_t(this)) > MOST_STACK) throw std::overflow_error("too deep");
        spent_ += steps;
        if (spent_ < next_tick_) return;
        next_tick_ = spent_ + STEPS_BETWEEN_TICKS;
        tick_();
    }

    std::int64_t spent() const { return spent_; }

  private:
    static constexpr std::int64_t STEPS_BETWEEN_TICKS = 2'000'000;
    static constexpr std::intptr_t MOST_STACK = 300'000;  // bytes, which even a thread has
    const Tick& tick_;
    std::int64_t spent_ = 0, next_tick_ = STEPS_BETWEEN_TICKS;
};
