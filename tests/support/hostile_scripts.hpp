#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "noisec/compile.hpp"

/// Scripts that try to crash the compiler, hang it or use up its memory. The tests check what
/// becomes of each, and the benchmarks time them.
namespace noisec::test {

/// `text` over and over, with `@` standing for 1, 2, 3... and `$` for one less.
inline std::string repeated(std::string_view text, int count) {
    std::string all;
    for (int i = 1; i <= count; ++i) {
        for (const char c : text) {
            c == '@' || c == '$' ? all += std::to_string(c == '@' ? i : i - 1) : all += c;
        }
    }
    return all;
}

inline std::string nested(std::string_view open, std::string_view inner, std::string_view close,
                          int depth) {
    return repeated(open, depth).append(inner).append(repeated(close, depth));
}

struct HostileScript {
    std::string name;
    /// Part of the message that refuses it; empty if it compiles.
    std::string refusal;
    /// Pieces of its text, each with how often it is `repeated`.
    std::vector<std::pair<std::string, int>> pieces;
    /// The text of every import, whose name is its path.
    std::string module{};

    [[nodiscard]] std::string text() const {
        std::string all;
        for (const auto& [piece, count] : pieces) {
            all += repeated(piece, count);
        }
        return all;
    }

    [[nodiscard]] CompileOptions options() const {
        return {.resolver = [this](std::string_view path, std::string_view) {
            return ImportedScript{std::string(path), module};
        }};
    }
};

inline std::vector<HostileScript> deep_scripts() {
    const auto nest = [](std::string name, std::string open, std::string close, int depth,
                         std::string refusal = "limit nesting") {
        return HostileScript{std::move(name),
                             std::move(refusal),
                             {{std::move(open), depth}, {"x", 1}, {std::move(close), depth}}};
    };
    return {
        nest("brackets", "(", ")", 100'000),
        nest("calls", "abs(", ")", 80'000),
        nest("arrays", "[", "]", 100'000),
        nest("signs", "-", "", 100'000),
        nest("conditions", "if x > 0 then 1 else ", "", 30'000),
        nest("stacks", "stack { layer a = ", "}", 30'000),
        nest("calls_in_a_row", "", "()", 100'000),
        nest("members_in_a_row", "", ".x", 100'000),
        nest("unclosed_brackets", "(", "", 100'000, "never closed"),
        nest("calls_at_the_limit", "translate(", ", 1, 1)", 127, ""),
        nest("stacks_at_the_limit", "stack { layer a = ", " with offset: 1 }", 127, ""),
        nest("fractals_of_fractals", "fbm(", ", octaves: 32)", 30, "limit sample_cost"),
        nest("too_many_fractals", "fbm(", ")", 33, "nested more than 32"),
        {"loops",
         "limit nesting",
         {{"fn f() {", 1}, {"for i in range(1) {", 25'000}, {"}", 25'000}, {"return 0 }", 1}}},
        {"loops_in_a_chain_of_calls",
         "limit expressions",
         {{"fn f0() = x\n", 1},
          {"fn f@() { var v = 0 " + nested("for i in range(1) {", "v = f$()", "}", 100) +
               " return v }\n",
           330},
          {"f330()", 1}}},
        {"chain_of_names", "chain of more than", {{"let v0 = x\n", 1}, {"let v@ = v$\n", 40'000}}},
        {"chain_of_moves",
         "",
         {{"let v0 = x\n", 1}, {"let v@ = translate(v$, 1)\n", 8'000}, {"v8000", 1}}},
        {"chain_of_arrays",
         "arrays are nested",
         {{"let v0 = x\n", 1}, {"let v@ = [v$]\n", 15'000}, {"scale(v15000, 2)", 1}}},
        {"chain_of_options",
         "limit expressions",
         {{"let v0 = f2\n", 1},
          {"let v@ = v$\n", 30'000},
          {"fn f() { for i in range(60000) { let a = cellular(returns: v30000) } return 0 } f()",
           1}}},
    };
}

inline std::vector<HostileScript> growing_scripts() {
    const std::string loop = "fn f() { var v = x for i in range(60000) { ";
    const std::string end = " } return v } f()";
    const auto doubling = [](std::string name, std::string first, std::string next,
                             std::string last, std::string refusal) {
        return HostileScript{std::move(name),
                             std::move(refusal),
                             {{std::move(first), 1}, {std::move(next), 60}, {std::move(last), 1}}};
    };
    return {
        doubling("doubling_functions", "fn f0(v) = sin(v)\n", "fn f@(v) = f$(v) + f$(v + 1)\n",
                 "f60(x)", "limit expressions"),
        doubling("doubling_depth", "fn f0(v) = sin(v)\n", "fn f@(v) = f$(f$(v))\n", "f60(x)",
                 "chain of more than"),
        doubling("doubling_places", "let v0 = simplex()\n",
                 "let v@ = reseed(v$, 1) + reseed(v$, 2)\n", "v60", "limit expressions"),
        doubling("doubling_fractals", "let v0 = x\n",
                 "let v@ = reseed(v$, 1) + ridged(cellular(jitter: 0.3)) + reseed(v$, 2)\n", "v60",
                 "limit expressions"),
        doubling("doubling_failures", "fn f0(v) = v + z\n", "fn f@(v) = f$(v) + f$(v)\n", "f60(x)",
                 "limit expressions"),
        doubling("doubling_typos", "fn f0(v) = v + simplx()\n", "fn f@(v) = f$(v) + f$(v)\n",
                 "f60(x)", "unknown name"),
        {"doubling_arrays",
         "limit array_size",
         {{"let v0 = x\n", 1}, {"let v@ = [v$, v$, v$]\n", 15}, {"scale(v15, 2)", 1}}},
        {"loops_in_loops", "limit expressions", {{loop + "for j in range(60000) {}" + end, 1}}},
        {"long_loop", "limit loop_rounds", {{"fn f() { for i in range(1e9) {} return 0 } f()", 1}}},
        {"loop_of_names", "limit expressions", {{loop, 1}, {"let a@ = x ", 10'000}, {end, 1}}},
        {"loop_of_layers",
         "limit expressions",
         {{loop + "v += stack {", 1}, {"layer a = v ", 1'000}, {"}" + end, 1}}},
        {"loop_of_lookups",
         "limit expressions",
         {{"let t = [", 1}, {"@,", 60'000}, {"]\n" + loop + "v += t[i32(v)]" + end, 1}}},
        {"loop_of_tables",
         "limit expressions",
         {{loop + "v += [i, 1][i32(v)] + [i, 2][i32(v)]" + end, 1}}},
        {"loop_of_choices",
         "limit expressions",
         {{"let t = [", 1}, {"x,", 60'000}, {"]\n" + loop + "v += t[i32(v)]" + end, 1}}},
        {"loop_of_splines",
         "limit expressions",
         {{"let t = [", 1}, {"@,", 30'000}, {"]\n" + loop + "v = spline(v, t, t)" + end, 1}}},
        {"loop_of_moved_arrays",
         "limit expressions",
         {{"let t = [", 1}, {"@,", 60'000}, {"]\n" + loop + "v += reseed(t, 0)[0]" + end, 1}}},
        {"loop_of_changed_elements",
         "limit expressions",
         {{"fn f() { var t = [", 1},
          {"@,", 30'000},
          {"] for i in range(60000) { t[i32(x) + i] = i } return t[0] } f()", 1}}},
        {"loops_over_long_arrays",
         "limit expressions",
         {{"let t = [", 1},
          {"@,", 30'000},
          {"] fn f() { var v = 0 for a in t { for b in t {} } return v } f()", 1}}},
        {"long_target_of_an_assignment",
         "only a vector has components",
         {{"fn f() { var v = p v", 1}, {".x", 20'000}, {" = 1 return v.x } f()", 1}}},
        {"many_values_of_min", "limit program_size", {{"min(", 1}, {"x*@,", 25'000}, {"1)", 1}}},
        {"loop_of_long_messages",
         "limit expressions",
         {{"param a = 1\n" + loop + "v += within(a", 1},
          {" ", 1'000'000},
          {"+ i, 0, 1e9)" + end, 1}}},
        {"every_mean",
         "limit expressions",
         {{"fn f(d) = 0", 1},
          {" + ridged(cellular(points: poisson, distance: d, returns: f1, jitter: 0.5))"
           " + ridged(cellular(points: poisson, distance: d, returns: f2, jitter: 0.5))"
           " + ridged(cellular(points: poisson, distance: d, returns: f4, jitter: 0.5))"
           " + ridged(cellular(points: poisson, distance: d, returns: edge, jitter: 0.5))",
           1},
          {"\nf(euclidean) + f(manhattan) + f(hybrid) + f(euclidean_squared)", 1}}},
        {"import_cycle", "go in a circle", {{"import \"a\"", 1}}, R"(import "a" import "b")"},
        {"many_imports", "limit imports", {{"import \"m@\"\n", 50'000}}, "let a = 1"},
        {"large_imports",
         "limit source_bytes",
         {{"import \"m@\"\n", 200}},
         std::string(500'000, ' ')},
    };
}

/// They read a field many times for each sample.
inline std::vector<HostileScript> rereading_scripts() {
    const auto nest = [](std::string name, std::string open, std::string close, int depth,
                         std::string refusal = "limit sample_cost") {
        return HostileScript{std::move(name),
                             std::move(refusal),
                             {{std::move(open), depth}, {"value()", 1}, {std::move(close), depth}}};
    };
    return {
        nest("nested_interpolations", "interpolate(", ", @)", 8),
        nest("nested_cubics", "interpolate(", ", @, filter: cubic)", 10),
        // The reads of these two are past what 64 bits can count.
        nest("nested_cells", "over_cells(site.x + ", ", combine: sum, radius: 8)", 10),
        nest("nested_surfaces", "surface(at(", ", x + y, z) - y, top: 1000, bottom: 0)", 30),
        nest("interpolations_at_the_limit", "interpolate(", ", @ + 1)", 4, ""),
        nest("steps_of_steps", "interpolate(", ", @, filter: constant)", 10, ""),
        nest("too_many_interpolations", "interpolate(", ", @, filter: constant)", 100,
             "nested too deeply"),
        nest("wide_cells", "over_cells(cellular(seed: site_id) + ", ", combine: sum, radius: 8)",
             1),
        nest("tall_surface", "surface(", ", top: 60000, bottom: 0)", 1),
        nest("endless_surface", "surface(", ", top: 1e300, bottom: -1e300, step: 1e-300)", 1,
             "number of heights"),
        nest("fractals_of_cells", "fbm(over_cells(", "), octaves: 32)", 2),
        {"tiny_steps", "", {{"interpolate(value(), 1e-300, filter: cubic)", 1}}},
        {"tiny_cells", "", {{"over_cells(value(seed: site_id), frequency: 1e300)", 1}}},
        {"many_interpolations",
         "",
         {{"interpolate(value(seed: @), x: @, y: 8) + ", 500}, {"1", 1}}},
        {"many_images", "", {{"param m@: image = 0 ", 300}, {"; 0", 1}, {" + pixels(m@)", 300}}},
        {"branching_interpolations",
         "limit program_size",
         {{"let v0 = value()\n", 1},
          {"let v@ = interpolate(v$, 2) + interpolate(at(v$, y, x), 3)"
           " + interpolate(reseed(v$, 1), 4) + interpolate(reseed(v$, 2), 5)\n",
           10},
          {"v10", 1}}},
    };
}

/// Constructs that each run a body of their own, within each other.
inline std::vector<HostileScript> mixed_scripts() {
    const auto script = [](std::string name, std::string refusal, std::string text) {
        return HostileScript{std::move(name), std::move(refusal), {{std::move(text), 1}}};
    };
    const auto ground = [](const std::string& density, int top) {
        return "surface(" + density + " - y, top: " + std::to_string(top) +
               ", bottom: 0, refine: 2)";
    };
    const std::string too_slow = "limit sample_cost";
    const std::string image = "param m: image = 0\n";
    return {
        script("surface_within_cells", "",
               "over_cells(" + ground("9 * value(seed: site_id)", 20) + ")"),
        script("tall_surface_within_cells", too_slow,
               "over_cells(" + ground("value(seed: site_id)", 9'000) + ")"),
        script("cells_within_a_surface", "", ground("over_cells(site.y)", 20)),
        script("cells_and_surfaces_in_turn", too_slow,
               nested("over_cells(site.x + surface(", "value()", " - y, top: 3, bottom: 0))", 7)),
        script("all_regions_in_turn", "",
               image + nested("over_cells(site.x + surface(interpolate(fbm(", "pixels(m)",
                              ", 1), x: @, filter: constant) - y, top: 0, bottom: 0), combine: "
                              "sum, radius: 0.5)",
                              2)),
        script(
            "bisections_of_bisections", too_slow,
            nested("surface(at(", "value()", ", x + y, z) - y, top: 1, bottom: 0, refine: 32)", 8)),
        script(
            "doubling_bisections", "limit",
            nested("surface(at(", "value()", ", x + y, z) - y, top: 0, bottom: 0, refine: 1)", 30)),
        script("surface_by_parameters", too_slow,
               "param t = 1\n" +
                   nested("surface(at(", "value()", ", x + y, z) - y, top: t, bottom: 0)", 3)),
        script("pixels_at_pixels", "",
               image + nested("translate(pixels(m, filter: cubic), ", "x", ")", 100)),
        script("arrays_through_lattices", "limit",
               "let v0 = value()\n" +
                   repeated("let v@ = interpolate([v$, -v$, reseed(v$, 1), reseed(v$, 2)], @, "
                            "filter: constant)[i32(x)]\n",
                            10) +
                   "v10"),
        script("nested_details", "", nested("detail(", "value()", " * x, @, mean: y)", 120)),
        script("doubling_details", "limit",
               "let v0 = value()\n" +
                   repeated("let v@ = detail(reseed(v$, 1), @, mean: reseed(v$, 2))\n", 60) +
                   "v60"),
        script("fractals_of_listed_octaves", "limit expressions",
               nested("fbm(", "value()", ", amplitudes: [" + repeated("1, ", 32) + "])", 4)),
        script("fractals_with_wavelengths", "",
               nested("ridged(", "x * value()", ", 1, wavelength: @)", 32)),
        script("many_vector_outputs", "", repeated("output v@: f64 = p * @\n", 3'000)),
        script("many_scatters", "", repeated("output s@ = scatter(seed: @, apart: 800)\n", 3'000)),
        script("crowded_scatter", "",
               "output s = scatter(frequency: 1e300, keep: " + ground("value()", 900) + ")"),
        script("scatter_of_a_long_setting", "limit",
               "let v = seed" + repeated(" * 3 + @", 9'000) + "\n" +
                   repeated("output s@ = scatter(seed: v)\n", 9'000)),
        script("gullies_of_gullies", "limit",
               "import terrain\n" + nested("terrain.gullies(", "value()", ", octaves: 8)", 20)),
        script("damped_fractals_of_fractals", "limit",
               "import terrain\n" +
                   nested("terrain.damped_fbm(", "sin(x * y)", ", 12, wavelength: 1)", 20)),
        script("planets_of_planets", "",
               "import planet\n" +
                   nested("planet.equirectangular(planet.on_sphere(", "value()", ", @), @)", 40)),
    };
}

/// Each gradient multiplies the size of its field, and a fourth axis the cost of a cell.
inline std::vector<HostileScript> derivative_scripts() {
    const auto script = [](std::string name, std::string refusal, std::string text) {
        return HostileScript{std::move(name), std::move(refusal), {{std::move(text), 1}}};
    };
    const auto first = [](const std::string& field) { return "length(gradient(" + field + "))"; };
    const auto second = [&](const std::string& field) { return first(first(field)); };
    const auto in_4d = [](const std::string& field) { return "at(" + field + ", x, y, z, 1)"; };
    const auto loop = [](int rounds, const std::string& step) {
        return "fn g() { var v = x * y for i in range(" + std::to_string(rounds) +
               ") { v = " + step + " } return v } ";
    };
    const auto fractals = [](int depth, const std::string& arguments) {
        return nested("ridged(", "simplex()", ", " + arguments + ")", depth);
    };
    const auto poisson = [](int count) {
        return repeated("cellular(seed: @, points: poisson, returns: edge) + ", count) + "0";
    };
    const std::string too_large = "limit expressions";
    const std::string too_slow = "limit sample_cost";
    return {
        script("gradient_of_fractals", "", first(fractals(8, "octaves: 1"))),
        script("gradient_of_deep_fractals", too_large, first(fractals(32, "octaves: 1"))),
        script("gradient_of_wide_fractals", too_slow, first(fractals(4, "octaves: 32"))),
        script("gradient_of_varying_gains", "", first(nested("fbm(y, gain: ", "x", ")", 30))),
        script("gradient_of_interpolations", "",
               first(nested("interpolate(", "value()", ", x: @)", 6))),
        script("gradient_of_deep_cells", too_slow,
               second(nested("over_cells(x * ", "value()", ", combine: max)", 10))),
        script("gradient_of_a_loop", "", loop(3'000, "sin(v) + y") + first("g()")),
        script("gradient_of_a_long_loop", too_large, loop(15'000, "sin(v) * z") + first("g()")),
        script("second_derivative_of_deep_fractals", too_large,
               second(fractals(32, "octaves: 1, weighted_strength: 0.5"))),
        script("second_derivative_of_deep_warps", too_large,
               in_4d(second(nested("warp(", "x", ", octaves: 2)", 100)))),
        script("second_derivative_of_a_long_loop", too_large,
               loop(5'000, "pow(v, y)") + second("g()")),
        script("nested_gradients", too_large,
               nested("length(gradient(", "sin(x * y) / z", "))", 60)),
        script("nested_gradients_of_little", "", nested("gradient(", "exp(x)", ").x", 120)),
        script("gradients_between_fractals", too_large,
               nested("fbm(gradient(", "sin(x * y)", ").x)", 30)),
        script("loop_of_gradients", too_large, loop(60'000, "v * gradient(v).x") + "g()"),
        script("many_gradients_of_a_long_sum", too_large,
               "let v = 0" + repeated(" + sin(x * @)", 2'000) + "; 0" +
                   repeated(" + gradient(v * @).x", 2'000)),
        script("poisson_cells_in_4d", "", in_4d(second(poisson(1)))),
        script("many_poisson_cells_in_4d", too_slow, in_4d(poisson(200))),
        script("fractals_of_poisson_cells_in_4d", too_slow,
               in_4d(first("fbm(" + poisson(1) + ", 32)"))),
    };
}

inline std::vector<HostileScript> long_scripts() {
    const std::string long_name(120, 'a');
    return {
        {"huge_text", "limit source_bytes", {{"                ", 1'000'000}}},
        {"long_sum", "limit expressions", {{"x + ", 100'000}, {"1", 1}}},
        {"long_sum_of_sources", "limit source_bytes", {{"simplex(seed: @) + ", 100'000}, {"1", 1}}},
        {"most_tokens", "limit expressions", {{"1+", 124'000}, {"1", 1}}},
        {"too_many_tokens", "limit expressions", {{"1+", 500'000}, {"1", 1}}},
        {"many_operations", "limit program_size", {{"x*@+", 25'000}, {"1", 1}}},
        {"many_sources", "limit sample_cost", {{"cellular(seed: @) + ", 2'000}, {"1", 1}}},
        {"long_array", "limit array_size", {{"[", 1}, {"1,", 70'000}, {"][0]", 1}}},
        {"long_name", "a name may have", {{"a", 1'000'000}}},
        {"long_number", "out of range", {{"9", 1'000'000}}},
        {"many_syntax_errors", "too many errors", {{"let a ", 120'000}}},
        {"many_typos",
         "unknown name",
         {{"let " + long_name.substr(0, 56) + "@ = 1 ", 12'000},
          {"let b@ = " + long_name.substr(0, 56) + "b ", 1'000}}},
        {"many_wrong_arguments",
         "has no argument",
         {{"fn f(", 1}, {"a@,", 3'000}, {") = 1; f(", 1}, {"b@: 1,", 3'000}, {")", 1}}},
        {"many_arguments",
         "limit expressions",
         {{"fn f(", 1}, {"a@,", 40'000}, {") = 1; f(", 1}, {"a@:1,", 40'000}, {")", 1}}},
        {"many_declarations", "limit expressions", {{"let a@=1 ", 62'000}}},
        {"many_warnings", "", {{"param a@ = 1 ", 20'000}, {"; x", 1}}},
        {"many_outputs_without_2d", "", {{"output a@ = z ", 10'000}}},
        {"many_values_at_once",
         "",
         {{"let v@ = sin(x + @ * y)\n", 5'000},
          {"; (0", 1},
          {" + v@", 5'000},
          {") * (1", 1},
          {" * v@", 5'000},
          {")", 1}}},
        {"many_tests",
         "",
         {{"let v0 = x\n", 1}, {"let v@ = min(v$, simplex(seed: @) * x)\n", 4'000}, {"v4000", 1}}},
    };
}

inline std::vector<HostileScript> hostile_scripts() {
    std::vector<HostileScript> all = deep_scripts();
    for (const auto& more : {growing_scripts(), rereading_scripts(), mixed_scripts(),
                             derivative_scripts(), long_scripts()}) {
        all.insert(all.end(), more.begin(), more.end());
    }
    return all;
}

}  // namespace noisec::test
