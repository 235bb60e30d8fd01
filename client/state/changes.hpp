#pragma once

#include <inputd/events.hpp>
#include <inputd/vec.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace inputd::detail {

/// Motion is summed in double, so that a long hitch loses no count.
struct Motion {
    double x = 0;
    double y = 0;

    void operator+=(Motion other) {
        x += other.x;
        y += other.y;
    }
    [[nodiscard]] bool any() const { return x != 0 || y != 0; }
    [[nodiscard]] Vec2 rounded() const { return {static_cast<float>(x), static_cast<float>(y)}; }
};

/// What happened to one action or key.
struct Change {
    bool pressed = false;
    bool released = false;
    bool cancelled = false;
    bool key_down = false; ///< One of the action's keys did, whatever the others were.
    bool key_up = false;
    Motion motion{};
};

/// Changes by index, cleared in the time that it took to make them.
class ChangeTable {
public:
    void add(std::size_t index, const Change& change) {
        if (index >= entries_.size()) {
            entries_.resize(index + 1);
        }
        Entry& entry = entries_[index];
        if (!entry.touched) {
            entry.touched = true;
            touched_.push_back(index);
        }
        entry.change.pressed |= change.pressed;
        entry.change.released |= change.released;
        entry.change.cancelled |= change.cancelled;
        entry.change.key_down |= change.key_down;
        entry.change.key_up |= change.key_up;
        entry.change.motion += change.motion;
    }

    [[nodiscard]] Change operator[](std::size_t index) const {
        return index < entries_.size() ? entries_[index].change : Change{};
    }

    void clear() {
        for (const std::size_t index : touched_) {
            entries_[index] = {};
        }
        touched_.clear();
    }

private:
    struct Entry {
        Change change{};
        bool touched = false;
    };

    std::vector<Entry> entries_;
    std::vector<std::size_t> touched_;
};

/// All that changed over one poll, or over one fixed step.
struct Changes {
    ChangeTable actions; ///< By slot.
    ChangeTable keys;    ///< By control. Mouse.Delta and Mouse.Scroll hold the raw motion.
    std::vector<Event> events;

    void clear() {
        actions.clear();
        keys.clear();
        events.clear();
    }
};

} // namespace inputd::detail
