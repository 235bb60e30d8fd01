#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace inputd::bench {

struct Row {
    std::string name;
    std::string unit;
    double ours = 0;
    std::optional<double> baseline{};
    /// The most that ours / baseline may be; with no baseline, the most that ours may be.
    std::optional<double> at_most{};
    /// The least that ours may be.
    std::optional<double> at_least{};
};

/// Prints each row as it comes: aligned text, or one JSON object a line.
class Table {
public:
    explicit Table(bool json) : json_(json) {}
    void add(const Row& row) const;

private:
    bool json_;
};

[[nodiscard]] double percentile(std::vector<double> values, double share);
[[nodiscard]] inline double median(std::vector<double> values) {
    return percentile(std::move(values), 0.5);
}

/// One run of an experiment, which gives a few figures.
using Figures = std::vector<double>;
using Experiment = std::function<Figures()>;

/// Runs the experiments in turn, five times over. Returns the median of each figure of each.
[[nodiscard]] std::vector<Figures> interleave(const std::vector<Experiment>& experiments);

} // namespace inputd::bench
