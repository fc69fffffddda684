#include <algorithm>
#include <utility>

#include "tests/random/cases/numbers.hpp"
#include "tests/random/cases/writer.hpp"

namespace noisec::test {

Script Writer::script() {
    if (recipe_.depth > 0 && dice_.percent(6)) {
        script_.module = file({declaration(), declaration()});
        for (Name& name : names_) {
            name.text.insert(0, "part.");
        }
        for (Knob& knob : script_.knobs) {
            knob.name.insert(0, "part.");
        }
        imports_.insert("\"part.noise\"");
    }
    const int shared = recipe_.depth > 0 ? dice_.weighted({4, 4, 2, 1}) : 0;
    std::vector<Phrase> declarations(static_cast<std::size_t>(shared + recipe_.outputs));
    for (int i = 0; Phrase & each : declarations) {
        each = i < shared ? declaration() : output(i - shared);
        ++i;
    }
    if (recipe_.scatters) {
        declarations.push_back(scatter());
    }
    script_.main = file(std::move(declarations));
    return std::move(script_);
}

Phrase Writer::file(std::vector<Phrase> declarations) {
    Phrase all{Sort::none, "@\n", {}, "\n"};
    if (dice_.percent(3)) {
        all.parts.push_back({Sort::none, "edition 1"});
    }
    for (const std::string& module : std::exchange(imports_, {})) {
        all.parts.push_back({Sort::none, "import " + module});
    }
    std::ranges::move(std::exchange(preamble_, {}), std::back_inserter(all.parts));
    std::ranges::move(declarations, std::back_inserter(all.parts));
    return all;
}

std::string Writer::new_name(char initial) {
    return std::to_string(names_made_++).insert(0, 1, initial);
}

Phrase Writer::declaration() {
    const Place place{recipe_.depth - 1,
                      recipe_.dims,
                      sources_left_ > 0 && dice_.percent(15),
                      dice_.percent(8),
                      recipe_.rereaders > 0 && dice_.percent(15) ? recipe_.dims : 0,
                      recipe_.gradients > 0 ? dice_.from(0, most_derivatives) : 0};
    if (dice_.percent(35)) {
        return function(place);
    }
    const Name name{new_name('n'), any_sort(), place};
    Phrase let{Sort::none, "let " + name.text + " = $", {expression(name.sort, place)}};
    names_.push_back(name);
    return let;
}

Phrase Writer::function(const Place& place) {
    Name name{new_name('g'), any_sort(), place};
    const std::size_t outer_names = names_.size();
    Phrase formals{Sort::none, "@"};
    for (int left = dice_.from(1, 3); left > 0; --left) {
        const Name formal{new_name('a'), name.formals.empty() ? name.sort : any_sort(), place};
        formals.parts.push_back(
            left > 1 ? Phrase{Sort::none, formal.text}
                     : Phrase{Sort::none, formal.text + " = $", {leaf(formal.sort, place)}});
        name.formals.push_back(formal.sort);
        names_.push_back(formal);
    }
    const Phrase body = dice_.percent(60)
                            ? block(name.sort, place)
                            : Phrase{Sort::none, "= $", {expression(name.sort, place)}};
    names_.resize(outer_names);
    names_.push_back(name);
    return {Sort::none, "fn " + name.text + "($) $", {formals, body}};
}

Phrase Writer::block(Sort sort, const Place& place) {
    const Name variable{new_name('v'), sort, place};
    Phrase statements{Sort::none, "@", {}, "; "};
    statements.parts.push_back(
        {Sort::none, "var " + variable.text + " = $", {expression(sort, place.deeper())}});
    names_.push_back(variable);
    for (int left = dice_.from(1, 2); left > 0; --left) {
        statements.parts.push_back(statement(variable, place));
    }
    return {Sort::none, "{ $; return $ }", {statements, {sort, variable.text}}};
}

Phrase Writer::statement(const Name& variable, const Place& place) {
    const int kind = dice_.weighted({4, place.depth >= 0 ? 4 : 0, 1});
    if (kind == 0) {
        return assignment(variable, place);
    }
    const std::size_t outer_names = names_.size();
    Name local{new_name('i'), Sort::integer, place.uniform()};
    Phrase all{Sort::none, "for " + local.text + " in $ { $ }"};
    if (kind == 2) {
        local = {new_name('n'), any_sort(), place};
        all = {
            Sort::none, "let " + local.text + " = $; $", {expression(local.sort, place.deeper())}};
    } else if (dice_.percent(25)) {
        local = {local.text, Sort::number, place};
        all.parts.push_back(expand(Sort::none, dice_.pick({"$a", "$v"}), place.deeper()));
    } else {
        all.parts.push_back(
            {Sort::none, dice_.pick({"range(0)", "range(1)", "range(2)", "range(3)", "range(-1, 2)",
                                     "range(dims)", "range(5, 0, -3)"})});
    }
    names_.push_back(local);
    all.parts.push_back(statement(variable, place.deeper()));
    names_.resize(outer_names);
    return all;
}

Phrase Writer::assignment(const Name& variable, const Place& place) {
    const bool is_array = variable.sort == Sort::array;
    if ((is_array || is_vector(variable.sort)) && dice_.percent(50)) {
        std::string form = variable.text;
        form += !is_array && dice_.percent(50) ? ".y" : dice_.pick({"[1]", "[$i]"});
        form += dice_.pick({" = $n", " += $n"});
        return expand(Sort::none, form, place);
    }
    const char* const op =
        is_array || variable.sort == Sort::boolean ? " = $"
        : variable.sort == Sort::integer
            ? dice_.pick({" = $", " += $", " *= $", " %= $", " &= $", " |= $", " <<= $", " >>= $"})
            : dice_.pick({" = $", " += $", " += $", " -= $", " *= $", " /= $"});
    return {Sort::none, variable.text + op, {expression(variable.sort, place)}};
}

Phrase Writer::output(int index) {
    const Place place{recipe_.depth, recipe_.dims};
    const bool wants_vector = dice_.percent(recipe_.typed_outputs / 2);
    const Sort sort =
        wants_vector ? dice_.pick({Sort::vec2, Sort::vec3})
                     : static_cast<Sort>(dice_.weighted({0, 17, recipe_.depth > 0 ? 2 : 0, 1}));
    Phrase field;
    // A constant would leave the back ends nothing to do.
    for (const int before = varying_leaves_; varying_leaves_ == before;) {
        field = expression(sort, place);
    }
    std::string type;
    if (dice_.percent(recipe_.typed_outputs)) {
        type = dice_.pick({": u8", ": u16", ": i32", ": u32", ": f32", ": f64", ": f64"});
        // Noise as it is would nearly all be rounded to 0.
        if (sort != Sort::integer && sort != Sort::boolean && type[2] != 'f') {
            field = {sort, dice_.pick({"$", "(300 * $)", "(1e5 * $)", "(5e9 * $)"}), {field}};
        }
    } else if (!wants_vector) {
        field = as_float(std::move(field));
    }
    if (index == recipe_.outputs - 1) {
        field = with_unread_names(std::move(field), place);
    }
    const std::string name(1, static_cast<char>('a' + index));
    if (field.sort != Sort::boolean) {
        names_.push_back({name, wants_vector ? sort : Sort::number, place, {}, true});
    }
    return {Sort::none, "output " + name + type + " = $", {std::move(field)}};
}

/// An f32 would hide the low bits of an integer or an f64.
Phrase Writer::as_float(Phrase field) {
    if (field.sort != Sort::number) {
        const char* const form = field.sort == Sort::integer ? "($ % 65521)" : "f32($)";
        return {Sort::number, form, {std::move(field)}};
    }
    if (!dice_.percent(recipe_.extremes / 2)) {
        return field;
    }
    const std::string function = new_name('g');
    preamble_.push_back({Sort::none, "fn " + function + "(v) = v + fract(v * 1073741824)"});
    return {Sort::number, function + "($)", {std::move(field)}};
}

/// What nothing reads would only be checked, and never run.
Phrase Writer::with_unread_names(Phrase field, const Place& place) {
    for (std::size_t i = names_.size(); i-- > 0;) {
        if (names_[i].is_read) {
            continue;
        }
        const Sort sort = names_[i].sort;
        const char* const form =
            sort == Sort::boolean
                ? (is_vector(field.sort) ? "(f32($) + $)" : "(if $ then $ else 0.5)")
            : sort <= Sort::integer ? dice_.pick({"($ + $)", "($ * $)", "min($, $)", "max($, $)"})
                                    : dice_.pick({"($[0] - $)", "($[1] + $)"});
        if (field.sort == Sort::boolean) {
            field = {Sort::number, "f32($)", {field}};
        }
        const int site_dims = names_[i].place.site_dims;
        Phrase value = read(i, sort, {1, place.dims, false, false, site_dims});
        if (site_dims != 0) {
            // The name may itself reread. With more than 4,000, hardly a grid would be affordable.
            script_.reads = std::min(script_.reads * (site_dims == 2 ? 25 : 125), 4000);
            value = {sort,
                     sort == Sort::boolean
                         ? "(over_cells(f32($), frequency: 0.1, combine: sum) > 1)"
                         : "over_cells($, frequency: 0.1, combine: max)",
                     {value}};
        }
        field = {field.sort == Sort::integer ? Sort::number : field.sort, form, {value, field}};
    }
    return field;
}

Phrase Writer::parameter(Sort sort, std::string_view type, const std::vector<double>& values,
                         bool needs_range) {
    const std::string name = new_name('k');
    std::string text = "param " + name;
    text.append(type.empty() ? "" : ": ").append(type).append(" = ");
    if (sort == Sort::boolean) {
        text += values[0] != 0 ? "true" : "false";
    } else {
        text += exact_text(values[0]);
    }
    if (sort != Sort::boolean && (needs_range || dice_.percent(50))) {
        const auto [least, most] = std::ranges::minmax(values);
        text.append(" in [").append(exact_text(least)).append(", ").append(exact_text(most)) += ']';
    }
    preamble_.push_back({Sort::none, text});
    script_.knobs.push_back({name, values});
    return {sort, name};
}

Phrase Writer::any_parameter(Sort sort) {
    const std::string_view type = sort == Sort::boolean   ? dice_.pick({"", "bool"})
                                  : sort == Sort::integer ? dice_.pick({"i32", "u32"})
                                                          : dice_.pick({"", "", "f32", "f64"});
    std::vector<double> values(4);
    for (double& value : values) {
        if (sort == Sort::number) {
            value = any_number(dice_, recipe_.extremes);
        } else if (sort == Sort::boolean) {
            value = dice_.from(0, 1);
        } else {
            value = any_integer(dice_, recipe_.extremes);
            value = type == "i32" ? std::min(value, 0x1p31 - 1) : std::abs(value);
        }
    }
    Phrase name = parameter(sort, type, values);
    names_.push_back({name.form, sort, {.is_uniform = true}, {}, true});
    return name;
}

}  // namespace noisec::test
