#include "compiler/schedule/traversals/sink.hpp"

#include <algorithm>
#include <map>

#include "compiler/loop_ir/pointwise.hpp"

namespace noisec::loops {

Sink::Sink(const Schedule& schedule, const Source& source,
           const std::function<Pointer(BufferId)>& pointer_to,
           const std::function<Id(StepId)>& uniform_value)
    : tables_(schedule.plan->tables), is_fused_(source.fused) {
    const std::vector<Step>& steps = schedule.plan->steps;
    std::map<StepId, StepId> places;
    const auto add = [&](StepId id, Value::Kind kind, std::size_t index) {
        places[id] = static_cast<StepId>(values_.size());
        values_.push_back({kind, index, {.type = steps[id].type}});
    };
    Sweep plain;
    for (const StepId result : schedule.results_of(source)) {
        add(result, Value::Kind::result, values_.size());
        if (!source.fused) {
            plain.stores.push_back({result, *schedule.buffer_of[result]});
        }
    }
    const Sweep& sweep = source.fused ? *source.fused : plain;

    std::vector<BufferId> used(sweep.stores.size());
    std::ranges::transform(sweep.stores, used.begin(), &Sweep::Store::target);
    // Even a constant is passed in, so that sources which differ only in it share a routine.
    const auto place_of = [&](StepId id) {
        if (!places.contains(id) && schedule.axes_of(id) == 0) {
            add(id, Value::Kind::uniform, uniforms.size());
            uniforms.push_back(uniform_value(id));
        } else if (!places.contains(id)) {
            const auto known = std::ranges::find(used, *schedule.buffer_of[id]);
            add(id, Value::Kind::buffer, static_cast<std::size_t>(known - used.begin()));
            if (known == used.end()) {
                used.push_back(*schedule.buffer_of[id]);
            }
        }
        return places[id];
    };
    for (const StepId id : sweep.steps) {
        Step step = steps[id];
        std::ranges::transform(step.operands, step.operands.begin(), place_of);
        add(id, Value::Kind::step, 0);
        values_.back().step = std::move(step);
    }
    for (const Sweep::Store& store : sweep.stores) {
        stored_.push_back(place_of(store.step));
    }
    std::ranges::transform(used, std::back_inserter(buffers), pointer_to);
}

Bool Sink::is_needed(const Indices& base, std::span<const Indices> offsets) const {
    const Array<u32> values = Array<u32>{mask.value_or(Mask{}).values}.from(strides.of(base));
    Word seen = values.vector(strides.of(offsets[0]));
    for (const Indices& offset : offsets.subspan(1)) {
        seen = seen | values.vector(strides.of(offset));
    }
    return any(seen != 0U);
}

std::string Sink::signature() const {
    std::string text;
    const auto add = [&](auto number) {
        text.append(std::to_string(static_cast<Bits>(number))).append(" ");
    };
    for (const Value& value : values_) {
        add(value.kind);
        add(value.index);
        add(value.step.op);
        add(value.step.type);
        add(value.step.immediate);
        std::ranges::for_each(value.step.operands, add);
        text += ';';
    }
    std::ranges::for_each(stored_, add);
    return text;
}

/// Records each value when it is first needed, so that few are live at once.
class Sink::Evaluation {
public:
    Evaluation(const Sink& sink, const Indices& base, const Indices& offset,
               std::span<const Id> results)
        : sink_(sink), base_(base), offset_(offset), results_(results) {}

    void store(std::size_t buffer) {
        const Id value = value_of(sink_.stored_[buffer]);
        // A later store may need what this one overwrites.
        for (StepId place = 0; place < sink_.values_.size(); ++place) {
            if (sink_.values_[place].kind == Value::Kind::buffer &&
                sink_.values_[place].index == buffer) {
                value_of(place);
            }
        }
        const Destination to =
            sink_.destination.value_or(Destination{sink_.buffers[buffer], sink_.strides});
        with_type(sink_.values_[sink_.stored_[buffer]].step.type, [&]<class T>(T) {
            Array<T>{to.start}
                .from(to.strides.of(base_))
                .set_vector(to.strides.of(offset_), Traced<T>::from_raw(value));
        });
    }

private:
    Id value_of(StepId place) {
        if (!known_.contains(place)) {
            known_.emplace(place, record(sink_.values_[place]));
        }
        return known_[place];
    }

    Id record(const Value& value) {
        switch (value.kind) {
            case Value::Kind::result: return results_[value.index];
            case Value::Kind::uniform: return sink_.uniforms[value.index];
            case Value::Kind::buffer:
                return with_type(value.step.type, [&]<class T>(T) {
                    const Array<T> buffer{sink_.buffers[value.index]};
                    return buffer.from(sink_.strides.of(base_))
                        .vector(sink_.strides.of(offset_))
                        .raw;
                });
            case Value::Kind::step: break;
        }
        // The last operand comes first, so that `sum + term` loads the sum only once it has the
        // term.
        std::vector<Id> operands(value.step.operands.size());
        for (std::size_t i = operands.size(); i-- > 0;) {
            operands[i] = value_of(value.step.operands[i]);
        }
        return trace_pointwise(sink_.tables_, value.step, operands);
    }

    const Sink& sink_;
    const Indices& base_;
    const Indices& offset_;
    std::span<const Id> results_;
    std::map<StepId, Id> known_;
};

void Sink::put_values(const Indices& base, const Indices& offset,
                      std::span<const Id> results) const {
    Evaluation evaluation(*this, base, offset, results);
    for (std::size_t buffer = 0; buffer < stored_.size(); ++buffer) {
        evaluation.store(buffer);
    }
}

}  // namespace noisec::loops
