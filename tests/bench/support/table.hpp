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

/// One run of an experiment, which gives a few figures.
using Figures = std::vector<double>;
using Experiment = std::function<Figures()>;

/// Takes measurements, and prints each row as it comes: aligned text, or one JSON object a line.
class Table {
public:
    static constexpr int usual_rounds = 5;

    explicit Table(bool json, int rounds = usual_rounds) : json_(json), rounds_(rounds) {}

    /// Runs the experiments in turn, once in each round. Returns the median of each figure of each.
    [[nodiscard]] std::vector<Figures> interleave(const std::vector<Experiment>& experiments) const;
    /// For experiments whose figures are samples. Runs them in turn, several times in each round,
    /// and returns all the samples of each. Keep a run under a second: a wake-up's cost changes
    /// from one second to the next, and with which threads happen to share a core.
    [[nodiscard]] std::vector<Figures> pool(const std::vector<Experiment>& experiments) const;

    void add(const Row& row) const;

private:
    bool json_;
    int rounds_;
};

[[nodiscard]] double percentile(std::vector<double> values, double share);
[[nodiscard]] inline double p99(std::vector<double> values) {
    return percentile(std::move(values), 0.99);
}
[[nodiscard]] inline double median(std::vector<double> values) {
    return percentile(std::move(values), 0.5);
}

} // namespace inputd::bench
