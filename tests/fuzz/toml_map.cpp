#include "converts.hpp"
#include "fuzz.hpp"

void inputd::test::fuzz(std::string_view input) { check_converts(parse_action_map(input)); }
