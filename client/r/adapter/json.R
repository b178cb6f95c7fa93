# JSON, read by respelling it as an R call: R's parser is far quicker than a loop in R could be.

JSON_TOKEN <- '"[^"\\\\]*+(?:\\\\.[^"\\\\]*+)*+"|[][{}:]|[a-z]{4,5}|[-+.,0-9eE]+'
JSON_SPELLINGS <- c(
  "[" = "array(", "]" = ")", "{" = "object(", "}" = ")", ":" = "=",
  true = "TRUE", false = "FALSE", null = "NULL"
)
JSON_BUILDERS <- list(
  object = list, array = list, numbers = function(...) c(numeric(0), ...), "-" = `-`
)

# In ASCII, a byte is a character, which makes cutting the text up quick.
escape_beyond_ascii <- function(text) {
  codes <- utf8ToInt(text)
  characters <- intToUtf8(codes, multiple = TRUE)
  characters[codes > 126] <- sprintf("\\U%08x", codes[codes > 126])
  paste(characters, collapse = "")
}

# An array of numbers, or an empty one, is a vector. Any other is a list.
json_read <- function(text) {
  if (nchar(text, "bytes") != nchar(text, "chars")) text <- escape_beyond_ascii(text)
  starts <- gregexpr(JSON_TOKEN, text, perl = TRUE, useBytes = TRUE)[[1]]
  tokens <- substring(text, starts, starts + attr(starts, "match.length") - 1L)
  # What opens an array tells its kind: the protocol never puts anything else after a number.
  holds_numbers <- tokens == "[" & substr(c(tokens[-1], ""), 1, 1) %in% c(0:9, "-", "]")
  respelled <- match(tokens, names(JSON_SPELLINGS), 0L)
  tokens[respelled > 0] <- JSON_SPELLINGS[respelled]
  tokens[holds_numbers] <- "numbers("
  eval(str2lang(paste(tokens, collapse = "")), JSON_BUILDERS, emptyenv())
}

json_string <- function(text) {
  text <- gsub('(["\\\\])', "\\\\\\1", as_utf8(text))
  text <- gsub("\n", "\\n", text, fixed = TRUE)
  paste0('"', gsub("[\001-\037\177]", " ", text), '"')
}

# A named list is an object, any other list an array. Numbers must be whole.
json_write <- function(value) {
  if (is.character(value)) return(json_string(value))
  if (is.logical(value)) return(tolower(value))
  if (is.numeric(value)) return(as.character(as.integer(value)))
  items <- vapply(value, json_write, "")
  if (is.null(names(value))) return(paste0("[", paste(items, collapse = ","), "]"))
  paste0("{", paste0('"', names(value), '":', items, collapse = ","), "}")
}
