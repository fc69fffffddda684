#pragma once

#include <functional>
#include <memory>
#include <string>

// CLI11 is slow to compile, so it stays behind these classes.
namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
class Option;
}  // namespace CLI

namespace noisec::cli {

/// Values are handed over as text, so that each number is read, and refused, by the same rules.
using Text = const std::string&;

/// A handle to one option of a command.
class Option {
public:
    explicit Option(CLI::Option& option) : option_(&option) {}

    Option& required();
    /// It may be given more than once, and each value is used in turn.
    Option& repeats();
    /// For an argument: it takes all the words that are left.
    Option& takes_many();
    /// Its value may be left out, and is then empty.
    Option& may_be_bare();
    Option& excludes(const Option& other);
    /// It is accepted, but the help does not show it.
    Option& hide();
    Option& describe(Text section, Text help);

private:
    CLI::Option* option_;
};

/// A handle to one command, through which it declares its options.
class Command {
public:
    explicit Command(CLI::App& app) : app_(&app) {}

    /// The heading, in the help, of the options that follow.
    void section(Text title);
    /// `names` is as "-o,--output", or "SCRIPT" for an argument. `form` is as "X,Y[,Z]".
    Option value(Text names, Text form, Text help, std::function<void(Text)> use);
    Option flag(Text names, Text help, std::function<void()> use);
    /// One that was declared earlier.
    [[nodiscard]] Option option(Text name);

    /// Makes `run` the command's work. Returns the `Call` that it will get, for the options to fill
    /// in. `run` throws UsageError for a wrong call, and anything else for a failed job.
    template <class Call>
    [[nodiscard]] Call& runs(void (*run)(Call&)) {
        const auto call = std::make_shared<Call>();
        set_work([call, run] { run(*call); });
        return *call;
    }

private:
    void set_work(std::function<void()> work);

    CLI::App* app_;
};

class CommandLine {
public:
    /// `footer` ends the help.
    CommandLine(Text summary, Text footer);
    ~CommandLine();
    CommandLine(const CommandLine&) = delete;
    CommandLine& operator=(const CommandLine&) = delete;

    [[nodiscard]] Command add(Text name, Text summary, Text examples);

    /// Runs the command that the arguments name, or prints the help that they ask for.
    void run(int argc, const char* const* argv);

private:
    std::unique_ptr<CLI::App> app_;
};

}  // namespace noisec::cli
