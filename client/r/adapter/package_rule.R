# Keeps from a bot the packages that it may not use, just as if they were not installed.
#
# The functions that reach a package get stand-ins on the search path. A package's own code finds
# base R before that path, so an allowed package still loads whatever it needs.

ATTACHERS <- c("library", "require")
# Each takes a package's name first.
NAMESPACE_LOADERS <- c("::", ":::", "requireNamespace", "loadNamespace", "getNamespace")
# With one of these, the bot could ask for a package whose name is nowhere in its source.
INDIRECT_LOADERS <- c(
  "parse", "str2lang", "str2expression", "source", "sys.source", "installed.packages",
  "find.package", "system.file"
)

# The words of the rule, or none if there is no rule.
rule_words <- function(rule) {
  unlist(strsplit(as.character(rule), " ", fixed = TRUE))
}

allows_any <- function(words) {
  length(words) == 0 || "any" %in% words
}

# Those that the machine must have, if the bot asks for them.
promised_packages <- function(words) {
  has_course_list <- allows_any(words) || "course" %in% words
  c("base", if (has_course_list) BASE_PACKAGES, setdiff(words, c("any", "course", "none")))
}

is_allowed <- function(packages, words) {
  allows_any(words) | packages %in% promised_packages(words)
}

loads_by_name <- function(statement) {
  if (any(INDIRECT_LOADERS %in% all.names(statement$code))) return(TRUE)
  loaders <- c(ATTACHERS, NAMESPACE_LOADERS)
  calls <- find_calls(statement$code, loaders)
  handed_on <- setdiff(intersect(loaders, statement$mentions), vapply(calls, head_of, ""))
  length(handed_on) > 0 || any(vapply(calls, function(call) is.null(package_in(call)), NA))
}

# How the rule can change this bot's play, whatever is installed. Empty if it cannot.
withheld_from <- function(statements, words) {
  if (allows_any(words)) return("")
  if (any(vapply(statements, loads_by_name, NA))) return(paste(c("all but", words), collapse = " "))
  named <- packages_named(statements, c(ATTACHERS, NAMESPACE_LOADERS))
  paste(sort(named[!is_allowed(named, words)], method = "radix"), collapse = " ")
}

# What the bot has asked for in vain, and the rule that kept it.
refusals <- new.env()

# For the verdict of a bot that has failed.
explain_refusals <- function() {
  if (length(refusals$packages) == 0) return(NULL)
  allowed <- sub("^course$", "base R", refusals$words)
  paste0(
    "It asks for packages that are not allowed: ", toString(refusals$packages, width = 200),
    ". A bot may use ", toString(allowed, width = 300), "."
  )
}

stop_absent <- function(package) {
  stop(packageNotFoundError(package, .libPaths(), NULL))
}

# nolint start: object_name_linter. The names and the arguments are R's own.
loader_stand_ins <- function(is_withheld) {
  if_allowed <- function(load) {
    function(package, ...) if (is_withheld(package)) stop_absent(package) else load(package, ...)
  }
  list(
    library = function(package, character.only = FALSE, ...) {
      if (missing(package)) return(library(...))
      if (!character.only) package <- as.character(substitute(package))
      if (is_withheld(package)) stop_absent(package)
      library(package, character.only = TRUE, ...)
    },
    require = function(package, character.only = FALSE, ...) {
      if (!character.only) package <- as.character(substitute(package))
      invisible(!is_withheld(package) && require(package, character.only = TRUE, ...))
    },
    requireNamespace = function(package, ...) {
      !is_withheld(package) && requireNamespace(package, ...)
    },
    loadNamespace = if_allowed(loadNamespace),
    getNamespace = if_allowed(getNamespace),
    asNamespace = if_allowed(asNamespace)
  )
}

query_stand_ins <- function(is_withheld, words) {
  list(
    installed.packages = function(...) {
      installed <- utils::installed.packages(...)
      installed[is_allowed(rownames(installed), words), , drop = FALSE]
    },
    system.file = function(..., package = "base") {
      if (is_withheld(package)) "" else system.file(..., package = package)
    },
    find.package = function(package, ..., quiet = FALSE) {
      is_absent <- vapply(package, is_withheld, NA)
      if (any(is_absent) && !quiet) stop_absent(package[is_absent][1])
      find.package(package[!is_absent], ..., quiet = quiet)
    }
  )
}
# nolint end

# `::` or `:::`, which also leads base::library to its stand-in.
colon_stand_in <- function(get_value, stand_ins, is_withheld) {
  function(pkg, name) {
    package <- as.character(substitute(pkg))
    name <- as.character(substitute(name))
    if (is_withheld(package)) stop_absent(package)
    is_replaced <- package %in% c("base", "utils") && name %in% names(stand_ins)
    if (is_replaced) stand_ins[[name]] else get_value(package, name)
  }
}

# `lacking` are allowed and not installed. The host makes the match void when it hears of one.
enforce_package_rule <- function(words, lacking) {
  if (length(words) == 0) return()
  refusals$words <- words
  present <- setdiff(promised_packages(words), lacking)
  is_withheld <- function(package) {
    if (!is.character(package) || length(package) != 1 || package %in% present) return(FALSE)
    if (package %in% lacking) channel_send(type = "imported", library = package)
    if (is_allowed(package, words)) return(FALSE)
    refusals$packages <- union(refusals$packages, package)
    TRUE
  }
  stand_ins <- c(loader_stand_ins(is_withheld), query_stand_ins(is_withheld, words))
  get_internal <- function(package, name) get(name, asNamespace(package), inherits = FALSE)
  colons <- lapply(list(`::` = getExportedValue, `:::` = get_internal), colon_stand_in,
                   stand_ins, is_withheld)
  attach(c(stand_ins, colons), name = "referee:package-rule", warn.conflicts = FALSE)
}
