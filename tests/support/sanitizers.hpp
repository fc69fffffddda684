#pragma once

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define NOISEC_SANITIZER_ALLOCATES
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define NOISEC_SANITIZER_ALLOCATES
#endif
#endif

namespace noisec::test {

/// A sanitizer has a heap of its own, and makes both it and the stack several times as large.
#ifdef NOISEC_SANITIZER_ALLOCATES
inline constexpr bool is_sanitized = true;
#else
inline constexpr bool is_sanitized = false;
#endif

}  // namespace noisec::test
