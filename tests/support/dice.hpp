#pragma once

#include <iterator>
#include <random>

namespace inputd::test {

/// Seeded choices for property tests, the same on every machine.
class Dice {
public:
    explicit Dice(int seed) : engine_(static_cast<unsigned>(seed)) {}

    int below(int limit) { return static_cast<int>(engine_() % static_cast<unsigned>(limit)); }
    bool coin() { return below(2) == 0; }
    auto& pick(auto& items) { return items[engine_() % std::size(items)]; }

private:
    std::mt19937 engine_;
};

} // namespace inputd::test
