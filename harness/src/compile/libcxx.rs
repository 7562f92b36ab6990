//! Makes libc++, which is the C++ library of a Mac, stand in for GCC's, which the judges have.

use crate::base::files::write_in;
use anyhow::Result;
use std::path::Path;

/// The folder beside a source that holds the headers which libc++ lacks.
pub const STAND_IN_FOLDER: &str = "harness-include";

/// The standard headers that GCC's `bits/stdc++.h` includes.
const HEADERS: &str = "algorithm any array atomic bit bitset cassert cctype cerrno cfenv \
    cfloat charconv chrono cinttypes climits clocale cmath compare complex concepts \
    condition_variable csetjmp csignal cstdarg cstddef cstdint cstdio cstdlib cstring ctime \
    cwchar cwctype deque exception expected filesystem flat_map flat_set format forward_list \
    fstream functional future initializer_list iomanip ios iosfwd iostream istream iterator \
    limits list locale map memory mutex new numbers numeric optional ostream print queue random \
    ranges ratio regex scoped_allocator set shared_mutex source_location span sstream stack \
    stdexcept streambuf string string_view system_error thread tuple type_traits typeindex \
    typeinfo unordered_map unordered_set utility valarray variant vector version";

/// Adapts `command` to the libc++ whose `_LIBCPP_VERSION` is `version`.
pub fn adapt(command: &mut Vec<String>, version: u32) {
    // Each version refuses or ignores the others' ways to ask for checks.
    let checks = match version {
        180_000.. => "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",
        15_000.. => "-D_LIBCPP_ENABLE_ASSERTIONS=1",
        _ => "-D_LIBCPP_DEBUG=0",
    };
    if command.iter().any(|word| word == "-D_GLIBCXX_ASSERTIONS") {
        command.push(checks.to_string());
    }
    // The folder is searched last, so a `bits/stdc++.h` that the user has installed wins.
    command.extend(["-idirafter", STAND_IN_FOLDER].map(str::to_string));
    // The build's folder does not last, so the debugger is told where the source is instead.
    command.push("-fdebug-compilation-dir=.".to_string());
}

/// Whether [`adapt`] has been applied to `command`.
pub fn is_used_by(command: &[String]) -> bool {
    command.iter().any(|word| word == STAND_IN_FOLDER)
}

/// Writes a `bits/stdc++.h` for the build in `folder`.
pub fn write_stand_in(folder: &Path) -> Result<()> {
    let include = |name: &str| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n");
    let includes: String = HEADERS.split(' ').map(include).collect();
    let text = format!("#pragma once\n{includes}");
    write_in(folder, &format!("{STAND_IN_FOLDER}/bits/stdc++.h"), text)?;
    Ok(())
}
