#pragma once

namespace inputd::test {

/// Resident sizes say nothing under AddressSanitizer, which holds on to freed memory, nor under an
/// emulator, which keeps the code that it has translated.
#if defined(INPUTD_ASAN) || defined(INPUTD_EMULATED)
inline constexpr bool can_measure_memory = false;
#else
inline constexpr bool can_measure_memory = true;
#endif

} // namespace inputd::test
