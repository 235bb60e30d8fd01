#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace inputd::unity {

/// A composite, an interaction or a processor as Unity writes it: "Hold(duration=0.5)".
struct Call {
    std::string text{};
    std::string name{}; ///< In lower case, as are the parameters.
    std::map<std::string, std::string, std::less<>> parameters{};

    /// true is 1 and false is 0, and `names` stand for 0, 1 and so on. Throws Error for other text.
    [[nodiscard]] float number(std::string_view parameter, float absent,
                               std::initializer_list<std::string_view> names = {}) const;
};

/// A list, separated by commas or semicolons. Throws Error if a bracket is not closed.
[[nodiscard]] std::vector<Call> parse_calls(std::string_view text);

} // namespace inputd::unity
