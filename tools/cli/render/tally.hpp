#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "noisec/terrain.hpp"
#include "tools/cli/render/request.hpp"

namespace noisec::cli {

/// Counts the samples of each channel, for `--stats`, `--normalize` and warnings.
class Tally {
public:
    /// There is a range for each channel.
    Tally(const Request& request, std::vector<ValueRange> ranges);

    void add(const Band& band);
    /// In place of `add`: much faster, and enough for `warn`.
    void add_outliers(const Band& band);

    [[nodiscard]] std::vector<HeightStatistics> heights() const;

    void print(std::span<const std::string> names) const;
    /// Tells of the samples that the file cannot show.
    void warn() const;

private:
    struct Counts {
        HeightStatistics heights;
        std::int64_t solid = 0;
    };

    void add(const Band& band, bool only_outliers);
    [[nodiscard]] bool is_badly_clamped(const HeightStatistics& heights,
                                        const ValueRange& range) const;

    const Request& request_;
    std::vector<ValueRange> ranges_;
    std::vector<Counts> counts_;
};

}  // namespace noisec::cli
