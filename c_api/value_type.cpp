#include "c_api/value_type.hpp"

namespace noisec::c_api {

ValueType to_value_type(std::int32_t type, std::string_view name) {
    check_choice(type, NOISEC_TYPE_U32, name);
    return static_cast<ValueType>(type);
}

std::size_t checked_length(const void* values, std::uint64_t length, ValueType type,
                           std::string_view name) {
    if (length > 0) {
        check_array(values, length, size_of(type), size_of(type), name);
    }
    return static_cast<std::size_t>(length);
}

}  // namespace noisec::c_api

const char* noisec_value_type_name(int32_t type) {
    if (type < NOISEC_TYPE_F32 || type > NOISEC_TYPE_U32) {
        return "unknown";
    }
    return noisec::c_api::literal(to_string(static_cast<noisec::ValueType>(type)));
}
