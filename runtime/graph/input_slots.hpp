#pragma once

#include <span>
#include <vector>

#include "noisec/program.hpp"
#include "runtime/graph/op.hpp"

namespace noisec {

/// Where the inputs of a program with some parameters lie. See `input_slot`.
class InputSlots {
public:
    explicit InputSlots(std::span<const Parameter> parameters)
        : first_data_(input_slot::first_parameter + parameters.size()) {
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            if (parameters[i].data_dims() != 0) {
                data_.push_back({i, count()});
            }
        }
    }

    /// An image or a volume.
    struct Data {
        std::size_t parameter = 0;
        std::size_t first_slot = 0;
    };

    [[nodiscard]] std::span<const Data> data() const { return data_; }

    [[nodiscard]] std::size_t count() const {
        return first_data_ + data_.size() * input_slot::data::count;
    }

    /// Null for a slot that is in no block of data.
    [[nodiscard]] const Data* owner_of(Bits slot) const {
        return slot >= first_data_ && slot < count()
                   ? &data_[(slot - first_data_) / input_slot::data::count]
                   : nullptr;
    }

    [[nodiscard]] bool starts_data(Bits slot) const {
        const Data* const owner = owner_of(slot);
        return owner != nullptr && owner->first_slot == slot;
    }

    /// Whether an `input` node may name it.
    [[nodiscard]] bool may_be_read(Bits slot) const {
        const Data* const owner = owner_of(slot);
        return owner != nullptr ? slot < owner->first_slot + input_slot::data::strides
                                : slot < first_data_;
    }

private:
    std::size_t first_data_;
    std::vector<Data> data_;
};

}  // namespace noisec
