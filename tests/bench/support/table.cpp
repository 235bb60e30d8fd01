#include "tests/bench/support/table.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdio>

namespace inputd::bench {
namespace {

/// Returns each experiment's runs.
std::vector<std::vector<Figures>> take_turns(const std::vector<Experiment>& experiments,
                                             int turns) {
    std::vector<std::vector<Figures>> runs(experiments.size());
    for (int turn = 0; turn < turns; ++turn) {
        for (std::size_t i = 0; i < experiments.size(); ++i) {
            runs[i].push_back(experiments[i]());
        }
    }
    return runs;
}

} // namespace

void Table::add(const Row& row) const {
    std::string target;
    bool met = false;
    if (row.at_most) {
        target = fmt::format("<= {}{}", *row.at_most, row.baseline ? "x" : "");
        met = row.ours <= *row.at_most * row.baseline.value_or(1);
    } else if (row.at_least) {
        target = fmt::format(">= {}", *row.at_least);
        met = row.ours >= *row.at_least;
    }
    if (json_) {
        using Json = nlohmann::ordered_json;
        const Json object{{"name", row.name},
                          {"ours", row.ours},
                          {"baseline", row.baseline ? Json(*row.baseline) : Json()},
                          {"target", target.empty() ? Json() : Json(target)},
                          {"met", target.empty() ? Json() : Json(met)},
                          {"unit", row.unit}};
        fmt::print("{}\n", object.dump());
    } else {
        const char* verdict = met ? "met" : "MISSED";
        std::string beside = row.baseline ? fmt::format("beside {:.4g}", *row.baseline) : "";
        if (row.baseline.value_or(0) != 0 && !row.at_least) {
            beside += fmt::format(": {:.2f}x", row.ours / *row.baseline);
        }
        fmt::print("{:<56} {:>7.4g} {:<12} {:<20} {:<8} {}\n", row.name, row.ours, row.unit, beside,
                   target, target.empty() ? "" : verdict);
    }
    std::ignore = std::fflush(stdout);
}

double percentile(std::vector<double> values, double share) {
    std::sort(values.begin(), values.end());
    return values.at(static_cast<std::size_t>(share * static_cast<double>(values.size())));
}

std::vector<Figures> Table::pool(const std::vector<Experiment>& experiments) const {
    constexpr int turns_a_round = 3;
    std::vector<Figures> pools;
    for (const std::vector<Figures>& of_one : take_turns(experiments, turns_a_round * rounds_)) {
        Figures& samples = pools.emplace_back();
        for (const Figures& run : of_one) {
            samples.insert(samples.end(), run.begin(), run.end());
        }
    }
    return pools;
}

std::vector<Figures> Table::interleave(const std::vector<Experiment>& experiments) const {
    std::vector<Figures> medians;
    for (const std::vector<Figures>& of_one : take_turns(experiments, rounds_)) {
        Figures& result = medians.emplace_back();
        for (std::size_t figure = 0; figure < of_one[0].size(); ++figure) {
            std::vector<double> values(of_one.size());
            std::transform(of_one.begin(), of_one.end(), values.begin(),
                           [&](const Figures& run) { return run[figure]; });
            result.push_back(median(values));
        }
    }
    return medians;
}

} // namespace inputd::bench
