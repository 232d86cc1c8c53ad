// Each solution here is right when run with no argument. An argument switches on the one mistake
// of that name, so that a single compilation gives a whole family of flawed solutions.
#include <cstring>

static const char *chosen_flaw = "";
static void choose_flaw(int argc, char **argv) { chosen_flaw = argc > 1 ? argv[1] : ""; }
#define FLAW(name) ([] { static const bool on = !std::strcmp(chosen_flaw, name); return on; }())

static const int DR[] = {1, 0, -1, 0}, DC[] = {0, 1, 0, -1};
