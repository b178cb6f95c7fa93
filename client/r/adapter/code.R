# Questions about code that has been parsed and not run.

# They take a function by its bare name, and find it even behind a variable of that name.
FUNCTIONALS <- c(
  "apply", "lapply", "sapply", "vapply", "mapply", "tapply", "rapply", "outer", "sweep", "combn",
  "aggregate", "ave", "by", "do.call", "match.fun", "Map", "Reduce", "Filter", "Find", "Position"
)
# A name inside them need not be a variable.
QUOTERS <- c("::", ":::", "~", "quote", "expression", "with", "within", "subset", "transform")

# The name of the function that is called, without its package; "" for anything else.
head_of <- function(code) {
  if (!is.call(code)) return("")
  callee <- code[[1]]
  if (is.call(callee) && identical(callee[[1]], quote(`::`))) callee <- callee[[3]]
  head <- if (is.name(callee)) as.character(callee) else ""
  # Spelled with backticks, these can lack the parts that all else here relies on.
  if (length(code) < 3 && head %in% c("function", "<-", "<<-", "=")) "" else head
}

# Leaves out the gaps, as in x[, 1], which no variable can hold.
without_gaps <- function(parts) {
  parts <- as.list(parts)
  parts[!vapply(parts, identical, NA, quote(expr = ))] # nolint: spaces_inside_linter.
}

parts_of <- function(code) {
  if (head_of(code) == "function") return(c(without_gaps(code[[2]]), list(code[[3]])))
  if (is.call(code)) without_gaps(code) else list()
}

# The calls of any of `heads`. It keeps its own stack, for a long chain of else-ifs is very deep.
find_calls <- function(code, heads, enters_functions = TRUE) {
  found <- list()
  waiting <- list(code)
  while (length(waiting) > 0) {
    code <- waiting[[1]]
    waiting <- waiting[-1]
    if (!is.call(code) || !any(heads %in% all.names(code))) next
    if (head_of(code) %in% heads) found <- c(found, code)
    if (enters_functions || head_of(code) != "function") waiting <- c(parts_of(code), waiting)
  }
  found
}

# The variable that an assignment changes: x, for names(x)[2] <- "b".
target_of <- function(assignment) {
  target <- if (length(assignment) > 1) assignment[[2]]
  if (head_of(assignment) == "assign") return(if (is.character(target)) target)
  while (is.call(target) && length(target) > 1) target <- target[[2]]
  if (is.name(target) || is.character(target)) as.character(target)
}

targets_of <- function(assignments) {
  unique(as.character(unlist(lapply(assignments, target_of))))
}

# What the code assigns itself, as opposed to in the functions that it defines.
assigned_by <- function(code, heads = c("<-", "=", "for", "assign")) {
  targets_of(find_calls(code, heads, enters_functions = FALSE))
}

matches_in <- function(text, pattern) {
  unique(unlist(regmatches(text, gregexpr(pattern, text, perl = TRUE))))
}

# Every word that might name something, even in a string. It errs towards too many.
mentioned_by <- function(code) {
  text <- paste(deparse(code, width.cutoff = 500L), collapse = "\n")
  union(all.names(code), matches_in(text, "(*UCP)[[:alpha:].][\\w.]*"))
}

binds <- function(definition, name) {
  name %in% names(definition[[2]]) || name %in% assigned_by(definition[[3]])
}

# Whether the code certainly reads `name` as a variable from outside. It errs towards FALSE.
reads_variable <- function(code, name) {
  if (is.name(code)) return(as.character(code) == name)
  head <- head_of(code)
  if (!name %in% all.names(code)) return(FALSE)
  if (head == "function" && binds(code, name)) return(FALSE)
  for (part in variable_parts(code, head)) {
    if (reads_variable(part, name)) return(TRUE)
  }
  FALSE
}

variable_parts <- function(code, head) {
  if (head %in% QUOTERS) return(list())
  parts <- parts_of(code)
  if (nzchar(head) && head != "function") parts <- parts[-1]
  if (head %in% c("$", "@")) return(parts[1])
  if (head %in% FUNCTIONALS) Filter(Negate(is.name), parts) else parts
}

# Whether the code calls `name`, or hands it to a function that will.
calls_function <- function(code, name) {
  hands_over <- function(call) {
    any(vapply(parts_of(call), function(part) !is.call(part) && identical(paste(part), name), NA))
  }
  calls <- find_calls(code, c(name, FUNCTIONALS))
  any(vapply(calls, function(call) head_of(call) == name || hands_over(call), NA))
}
