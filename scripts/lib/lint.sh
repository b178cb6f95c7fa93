# shellcheck shell=bash
# The linters, one function each, to be run from the project's root.

c_files() {
    find common protocol referee client tests -name '*.[ch]' -print0
}

lint_c_format() {
    c_files | xargs -0 clang-format --dry-run --Werror
}

# lint_c BUILD: takes the compiler's flags from that build. Headers are checked where included.
# One file to a run: the analyzer carries state from file to file, and then sees false faults.
lint_c() {
    c_files | grep -z '\.c$' |
        xargs -0 -n 1 -P "$(nproc)" clang-tidy -p "$1" --quiet 2>&1 |
        sed '/^[0-9]* warnings\{0,1\} generated\.$/d'
}

lint_shell() {
    grep -rlZE '^(#!/bin/(ba)?sh|# shellcheck shell=)' packaging scripts .ci client/java | xargs -0 shellcheck
}

lint_python_style() {
    flake8 .
}

lint_python_types() {
    mypy --strict --cache-dir=/dev/null client/python client/guest || return
    grep -rlZE '^#!.*python' scripts --exclude-dir=lib |
        xargs -0 mypy --strict --cache-dir=/dev/null --scripts-are-modules scripts/lib/*.py
}

# A Node.js that is not Debian's does not look for Debian's modules by itself.
lint_page_style() {
    NODE_PATH=/usr/share/nodejs eslint --format unix referee/web/page
}

lint_page_types() {
    tsc --project referee/web/page
}

lint_r() {
    (cd client/r && Rscript -e 'found <- lintr::lint_dir(); print(found); quit(status = length(found) > 0)')
}

# lint_java FOLDER: the classes go there.
lint_java() {
    local starter
    mkdir -p "$1"
    find client/java/api client/java/adapter -name '*.java' -print0 |
        xargs -0 javac -Xlint:all -Werror -d "$1" || return
    for starter in client/java/starters/*/; do
        javac -Xlint:all -Werror -cp "$1" -d "$1" "$starter"*.java || return
    done
    checkstyle -c client/java/checkstyle.xml client/java
}
