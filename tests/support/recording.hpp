#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>

namespace inputd::test {

/// Writes the evemu text of a device that is both a keyboard and a mouse. Times are milliseconds
/// from its start, and must not go back.
class Recording {
public:
    struct Event {
        std::uint16_t type;
        std::uint16_t code;
        std::int32_t value;
    };

    explicit Recording(const std::string& name = "Test keyboard and mouse");

    Recording& report(double ms, std::initializer_list<Event> events);
    /// `code` is a KEY_ or BTN_ code.
    Recording& key(double ms, std::uint16_t code, std::int32_t value);
    Recording& tap(double ms, std::uint16_t code, double length_ms = 1);
    Recording& move(double ms, std::int32_t dx, std::int32_t dy);
    /// Keeps the device plugged in until then.
    Recording& idle_until(double ms) { return report(ms, {}); }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string text_;
};

} // namespace inputd::test
