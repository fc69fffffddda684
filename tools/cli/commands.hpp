#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/cli/grey_range.hpp"
#include "tools/cli/settings.hpp"

// Each command throws UsageError for a wrong call, and anything else for a failed job.

namespace noisec::cli {

struct RenderOptions {
    std::string output;
    std::optional<GreyRange> range;
    bool normalize = false;
};
void run_render(const Settings& settings, const RenderOptions& options);

struct SampleOptions {
    std::vector<std::string> points;
    std::optional<std::string> points_file;
};
void run_sample(Settings settings, const SampleOptions& options);

void run_check(const Settings& settings);

struct BenchOptions {
    double seconds = 1;
    bool json = false;
};
void run_bench(const Settings& settings, const BenchOptions& options);

struct ExplainOptions {
    std::optional<std::string> dump;  ///< A stage, or empty for all.
};
void run_explain(Settings settings, ExplainOptions options);

}  // namespace noisec::cli
