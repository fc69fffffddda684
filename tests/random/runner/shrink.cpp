#include "tests/random/runner/shrink.hpp"

#include <algorithm>
#include <utility>

namespace noisec::test {
namespace {

void collect_expressions(const Phrase& phrase, Sort sort, std::vector<Phrase>& found) {
    for (const Phrase& part : phrase.parts) {
        if (part.sort == sort || (part.sort == Sort::integer && sort == Sort::number)) {
            found.push_back(part);
        }
        collect_expressions(part, sort, found);
    }
}

std::vector<const char*> plain_values(Sort sort) {
    switch (sort) {
        case Sort::number: return {"1", "x", "y", "f32(x)", "value()"};
        case Sort::integer: return {"1", "i32(x)"};
        case Sort::boolean: return {"true", "false", "(x < 1)"};
        case Sort::vec2: return {"p", "vec2(1, 1)"};
        case Sort::vec3: return {"p", "vec3(1, 1, 1)"};
        case Sort::vec4: return {"p", "vec4(1, 1, 1, 1)"};
        case Sort::array: return {"[1, 1, 1]"};
        default: return {};
    }
}

/// What might stand for an expression, shortest first.
std::vector<Phrase> stand_ins(const Phrase& phrase) {
    std::vector<Phrase> found;
    if (phrase.sort != Sort::none) {
        for (const char* const value : plain_values(phrase.sort)) {
            found.push_back({phrase.sort, value});
        }
        collect_expressions(phrase, phrase.sort, found);
    }
    const auto length = [](const Phrase& each) { return each.text().size(); };
    std::erase_if(found, [&](const Phrase& each) { return length(each) >= length(phrase); });
    std::ranges::stable_sort(found, {}, length);
    return found;
}

/// A whole script that applies the outermost operation of a vector's expression to plain numbers.
Phrase on_numbers(const Phrase& vector) {
    Phrase operation{Sort::number, vector.form, {}, vector.separator};
    for (std::size_t i = 0; i < vector.parts.size(); ++i) {
        operation.parts.push_back({Sort::number, i % 2 == 0 ? "x" : "y"});
    }
    return {Sort::none, "output a = $", {std::move(operation)}};
}

/// Each step changes a part of the case in place, and is taken back unless the case still fails.
class Shrinker {
public:
    Shrinker(Case test, const std::function<bool(const Case&)>& fails)
        : test_(std::move(test)), fails_(fails) {}

    Case run() {
        // The ways go first, since they make each later try slow.
        do {
            has_changed_ = false;
            shrink_ways();
            drop_items(test_.probes);
            shrink(test_.script.main);
            shrink(test_.script.module);
            shrink_vectors();
            shrink_options();
            for (Probe& probe : test_.probes) {
                shrink(probe);
            }
        } while (has_changed_);
        return test_;
    }

private:
    template <class T>
    bool replace(T& part, T smaller) {
        std::swap(part, smaller);
        if (fails_(test_)) {
            has_changed_ = true;
            return true;
        }
        std::swap(part, smaller);
        return false;
    }

    template <class T>
    bool set(T& part, std::type_identity_t<T> plain) {
        return part != plain && replace(part, std::move(plain));
    }

    /// Drops ever shorter runs of the items from `first` on.
    template <class T>
    void drop_items(std::vector<T>& items, std::size_t first = 0) {
        for (std::size_t run = items.size() - first; run > 0; run /= 2) {
            for (std::size_t end = items.size(); end >= first + run; end -= run) {
                std::vector<T> fewer = items;
                const auto last = fewer.begin() + static_cast<std::ptrdiff_t>(end);
                fewer.erase(last - static_cast<std::ptrdiff_t>(run), last);
                replace(items, std::move(fewer));
            }
        }
    }

    void shrink_ways() {
        drop_items(test_.ways);
        for (Way& way : test_.ways) {
            drop_items(way.layouts);
            set(way.passes.reloading, false);
            set(way.passes.folding, false);
            set(way.into_floats, false);
            if (way.kind < Way::Kind::tcc) {
                set(way.passes.skipping, false);
                set(way.passes.guards, false);
            }
        }
    }

    void shrink(Phrase& phrase) {
        for (Phrase& stand_in : stand_ins(phrase)) {
            if (replace(phrase, std::move(stand_in))) {
                break;
            }
        }
        if (phrase.form.find('@') != std::string::npos) {
            drop_items(phrase.parts,
                       static_cast<std::size_t>(std::ranges::count(phrase.form, '$')));
        }
        for (Phrase& part : phrase.parts) {
            shrink(part);
        }
    }

    /// A stand-in keeps the type of what it replaces, so it never turns a vector into a number.
    void shrink_vectors() {
        Phrase& script = test_.script.main;
        std::vector<Phrase> vectors;
        collect_expressions(script, Sort::vec2, vectors);
        collect_expressions(script, Sort::vec3, vectors);
        collect_expressions(script, Sort::vec4, vectors);
        for (const Phrase& vector : vectors) {
            if (Phrase plain = on_numbers(vector); plain.text().size() < script.text().size()) {
                replace(script, std::move(plain));
            }
        }
    }

    /// These must change in all the probes at once.
    void shrink_options() {
        for (const Knob& knob : std::vector(test_.script.knobs)) {
            Case fewer = test_;
            std::size_t dropped = fewer.fixed.fixed_parameters.erase(knob.name);
            for (Probe& probe : fewer.probes) {
                dropped += probe.options.parameters.erase(knob.name);
            }
            if (dropped > 0) {
                replace(test_, std::move(fewer));
            }
        }
        set(test_.fixed.fixed_lod, std::nullopt);
    }

    void shrink(Probe& probe) {
        drop_items(probe.points);
        set(probe.options.seed, 0);
        for (const auto& [name, pixels] : ParameterData(probe.options.data)) {
            ParameterData fewer = probe.options.data;
            fewer.erase(name);
            replace(probe.options.data, std::move(fewer));
        }
        if (!test_.fixed.fixed_lod) {
            set(probe.options.lod, std::nullopt);
        }
        Grid3& grid = probe.grid;
        set(grid.strides, std::nullopt);
        for (std::size_t axis = 0; axis < static_cast<std::size_t>(test_.dims); ++axis) {
            for (const std::int64_t cut : {grid.size.at(axis) / 2, std::int64_t{1}}) {
                while (cut > 0 && grid.size.at(axis) > cut && cut_off(grid, axis, cut)) {
                }
            }
            set(grid.start.at(axis), 0);
            set(grid.origin.at(axis), 0);
            set(grid.step.at(axis), 1);
        }
    }

    /// From either end.
    bool cut_off(Grid3& grid, std::size_t axis, std::int64_t samples) {
        Grid3 head = grid;
        head.size.at(axis) -= samples;
        Grid3 tail = head;
        tail.start.at(axis) += samples;
        return replace(grid, head) || replace(grid, tail);
    }

    Case test_;
    const std::function<bool(const Case&)>& fails_;
    bool has_changed_ = false;
};

}  // namespace

Case shrunk(Case test, const std::function<bool(const Case&)>& fails) {
    return Shrinker(std::move(test), fails).run();
}

}  // namespace noisec::test
