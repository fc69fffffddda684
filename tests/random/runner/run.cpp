#include "tests/random/runner/run.hpp"

#include <algorithm>
#include <ostream>
#include <system_error>

#include <sys/mman.h>

#include "tests/random/runner/compare.hpp"
#include "tests/random/runner/processes.hpp"
#include "tests/random/runner/shrink.hpp"

namespace noisec::test {
namespace {

constexpr std::uint64_t seeds_of_a_batch = 1000;

/// Cases run in child processes, a batch in each. The tally is in memory that they share with this
/// one, so when a child dies, it tells at which seed.
class Run {
public:
    Run(const RunOptions& options, std::ostream& out) : options_(options), out_(out) {
        void* const memory =
            mmap(nullptr, sizeof(Tally), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        if (memory == MAP_FAILED) {
            throw std::system_error(errno, std::generic_category(), "mmap");
        }
        tally_ = new (memory) Tally();
    }
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;
    ~Run() { munmap(tally_, sizeof(Tally)); }

    Tally all() {
        while (tally_->seeds() < options_.count) {
            const std::uint64_t end = std::min(tally_->seeds() + seeds_of_a_batch, options_.count);
            while (const std::optional<Fault> fault = isolated([&] { return until_fault(end); })) {
                report(*fault);
                ++tally_->faults;
            }
            print_tally();
        }
        return *tally_;
    }

private:
    [[nodiscard]] std::uint64_t seed() const { return options_.first + tally_->seeds(); }

    [[nodiscard]] Case current_case() const {
        Case test = random_case(seed());
        std::erase_if(test.ways, [&](const Way& way) {
            return std::ranges::count(options_.left_out, way.kind) != 0;
        });
        return test;
    }

    [[nodiscard]] Verdict judge(const Case& test) const {
        allow_cpu_time(options_.cpu_seconds);
        return compare(test, folder_.path(), options_.plant);
    }

    std::optional<Fault> until_fault(std::uint64_t end) {
        while (tally_->seeds() < end) {
            const Case test = current_case();
            const Verdict verdict = judge(test);
            if (verdict.fault) {
                return verdict.fault;
            }
            ++(verdict.refusal ? tally_->refused : tally_->passed);
            for (std::size_t kind = 0; kind < tally_->passed_by_kind.size(); ++kind) {
                const bool ran =
                    std::ranges::count(test.ways, static_cast<Way::Kind>(kind), &Way::kind) != 0;
                tally_->passed_by_kind.at(kind) += ran && !verdict.refusal ? 1 : 0;
            }
        }
        return std::nullopt;
    }

    void report(Fault fault) {
        out_ << "\nFAULT at seed " << seed() << ": " << fault.kind
             << "\nRepeat it with: ./dev random 1 " << seed() << "\n\n"
             << std::flush;
        const auto fails = [&](const Case& smaller) {
            const std::optional<Fault> found = isolated([&] { return judge(smaller).fault; });
            if (found && found->kind == fault.kind) {
                fault = *found;
                return true;
            }
            return false;
        };
        // Each try at a hang would take the whole of the time allowed.
        const Case test = fault.kind == "a hang" ? current_case() : shrunk(current_case(), fails);
        out_ << test.text() << fault.detail << "\n\n" << std::flush;
    }

    void print_tally() {
        out_ << "seeds " << options_.first << " to " << seed() - 1 << ": " << tally_->passed
             << " passed, " << tally_->refused << " refused, " << tally_->faults
             << " faults; passed on";
        for (std::size_t kind = 0; kind < tally_->passed_by_kind.size(); ++kind) {
            out_ << (kind == 0 ? " " : ", ") << to_string(static_cast<Way::Kind>(kind)) << ' '
                 << tally_->passed_by_kind.at(kind);
        }
        out_ << '\n' << std::flush;
    }

    const RunOptions& options_;
    std::ostream& out_;
    Tally* tally_ = nullptr;
    TemporaryFolder folder_;
};

}  // namespace

Tally run_seeds(const RunOptions& options, std::ostream& out) {
    return Run(options, out).all();
}

}  // namespace noisec::test
