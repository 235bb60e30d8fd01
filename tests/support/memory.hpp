#pragma once

namespace inputd::test {

/// AddressSanitizer holds on to freed memory, so resident sizes say nothing under it.
#ifdef INPUTD_ASAN
inline constexpr bool can_measure_memory = false;
#else
inline constexpr bool can_measure_memory = true;
#endif

} // namespace inputd::test
