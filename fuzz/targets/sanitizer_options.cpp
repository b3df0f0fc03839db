// A report must name its frames, whichever way the program dies: triage groups crashes by them.
// The names are the sanitizers' own.

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" const char* __asan_default_options() { return "handle_abort=1:quarantine_size_mb=32"; }
extern "C" const char* __ubsan_default_options() { return "print_stacktrace=1"; }
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
