#include "tools/cli/command_line.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

#include "tools/common/usage_error.hpp"

namespace noisec::cli {
namespace {

/// CLI11 would say only that a command is required.
void refuse_unknown_command(CLI::App& app, std::string_view word) {
    std::string names;
    for (const CLI::App* command : app.get_subcommands({})) {
        if (command->get_name() == word) {
            return;
        }
        names.append(names.empty() ? "" : ", ").append(command->get_name());
    }
    throw UsageError(word.empty()
                         ? fmt::format("a command is needed: one of {}", names)
                         : fmt::format("there is no command '{}'; there are {}", word, names));
}

}  // namespace

Option& Option::required() {
    option_->required();
    return *this;
}

Option& Option::repeats() {
    option_->take_all();
    return *this;
}

Option& Option::takes_many() {
    option_->expected(0, -1)->allow_extra_args();
    return repeats();
}

Option& Option::may_be_bare() {
    option_->expected(0, 1);
    return *this;
}

Option& Option::excludes(const Option& other) {
    option_->excludes(other.option_);
    return *this;
}

Option& Option::hide() {
    option_->group("");
    return *this;
}

Option& Option::describe(Text section, Text help) {
    option_->description(help)->group(section);
    return *this;
}

void Command::section(Text title) {
    app_->option_defaults()->group(title);
}

Option Command::value(Text names, Text form, Text help, std::function<void(Text)> use) {
    const auto use_each = [use = std::move(use)](const CLI::results_t& values) {
        std::ranges::for_each(values, use);
        return true;
    };
    return Option(*app_->add_option(names, use_each, help)->type_name(form));
}

Option Command::flag(Text names, Text help, std::function<void()> use) {
    return Option(*app_->add_flag_callback(names, std::move(use), help));
}

Option Command::option(Text name) {
    return Option(*app_->get_option(name));
}

void Command::set_work(std::function<void()> work) {
    app_->callback(std::move(work));
}

CommandLine::CommandLine(Text summary, Text footer)
    : app_(std::make_unique<CLI::App>(summary, "noisec")) {
    // Otherwise, on Windows, a path that starts with a slash would be taken for an option.
    app_->allow_windows_style_options(false);
    app_->set_version_flag("--version", "noisec " NOISEC_VERSION, "Print the version and exit");
    app_->require_subcommand(0, 1);
    app_->get_formatter()->label("SUBCOMMAND", "COMMAND");
    app_->footer(footer);
}

CommandLine::~CommandLine() = default;

Command CommandLine::add(Text name, Text summary, Text examples) {
    CLI::App& command = *app_->add_subcommand(name, summary);
    command.group("Commands")->footer("Examples:\n" + examples);
    return Command(command);
}

void CommandLine::run(int argc, const char* const* argv) {
    CLI::App& app = *app_;
    const std::string_view first = argc > 1 ? argv[1] : "";
    if (!first.starts_with('-')) {
        refuse_unknown_command(app, first);
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& help_or_version) {
        app.exit(help_or_version);
        return;
    } catch (const CLI::ParseError& error) {
        throw UsageError(error.what());
    }
    if (app.get_subcommands().empty()) {
        refuse_unknown_command(app, "");
    }
}

}  // namespace noisec::cli
