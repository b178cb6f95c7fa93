# JSON, read by respelling it as an R call: R's parser is far quicker than a loop in R could be.

JSON_TOKEN <- '"[^"\\\\]*+(?:\\\\.[^"\\\\]*+)*+"|[][{}:]|[a-z]{4,5}|[-+.,0-9eE]+'
JSON_SPELLINGS <- c(
  "[" = "array(", "]" = ")", "{" = "object(", "}" = ")", ":" = "=",
  true = "TRUE", false = "FALSE", null = "NULL"
)
JSON_BUILDERS <- list(
  object = list, array = list, numbers = function(...) c(numeric(0), ...), "-" = `-`
)
# These lose nothing. Keys come as arguments, since R has no empty name for one.
JSON_EXACT_SPELLINGS <- replace(JSON_SPELLINGS, ":", ",")
JSON_EXACT_BUILDERS <- list(array = list, "-" = `-`, object = function(...) {
  parts <- list(...)
  is_key <- seq_along(parts) %% 2 == 1
  `names<-`(parts[!is_key], as.character(parts[is_key]))
})

# In ASCII, a byte is a character, which makes cutting the text up quick.
escape_beyond_ascii <- function(text) {
  codes <- utf8ToInt(text)
  characters <- intToUtf8(codes, multiple = TRUE)
  characters[codes > 126] <- sprintf("\\U%08x", codes[codes > 126])
  paste(characters, collapse = "")
}

json_tokens <- function(text) {
  starts <- gregexpr(JSON_TOKEN, text, perl = TRUE, useBytes = TRUE)[[1]]
  substring(text, starts, starts + attr(starts, "match.length") - 1L)
}

# Every array is a list if `exact`. Otherwise one of numbers, or an empty one, is a vector.
json_read <- function(text, exact = FALSE) {
  if (nchar(text, "bytes") != nchar(text, "chars")) text <- escape_beyond_ascii(text)
  tokens <- json_tokens(text)
  # What opens an array tells its kind: the protocol never puts anything else after a number.
  holds_numbers <- tokens == "[" & substr(c(tokens[-1], ""), 1, 1) %in% c(0:9, "-", "]")
  respelled <- match(tokens, names(JSON_SPELLINGS), 0L)
  tokens[respelled > 0] <- (if (exact) JSON_EXACT_SPELLINGS else JSON_SPELLINGS)[respelled]
  if (!exact) tokens[holds_numbers] <- "numbers("
  builders <- if (exact) JSON_EXACT_BUILDERS else JSON_BUILDERS
  eval(str2lang(paste(tokens, collapse = "")), builders, emptyenv())
}

# An item of one of a message's arrays, as it was written: R's numbers cannot hold every one.
json_item <- function(text, key, index) {
  Encoding(text) <- "bytes"
  tokens <- json_tokens(text)
  depth <- cumsum((tokens == "[" | tokens == "{") - (tokens == "]" | tokens == "}"))
  opening <- which(tokens == json_string(key) & depth == 1 & c(tokens[-1], "") == ":") + 2
  inside <- (opening + 1):(opening + match(1, depth[-seq_len(opening)]) - 1)
  # A token of numbers and commas may hold several items.
  is_run <- depth[inside] == 2 & grepl("^[-,0-9]", tokens[inside], useBytes = TRUE)
  tokens[inside[is_run]] <- gsub(",", "\n", tokens[inside[is_run]], fixed = TRUE)
  items <- strsplit(paste(tokens[inside], collapse = ""), "\n", fixed = TRUE, useBytes = TRUE)[[1]]
  structure(`Encoding<-`(items[index], "UTF-8"), class = "json")
}

json_string <- function(text) {
  text <- gsub('(["\\\\])', "\\\\\\1", as_utf8(text))
  text <- gsub("\n", "\\n", text, fixed = TRUE)
  paste0('"', gsub("[\001-\037\177]", " ", text), '"')
}

# A named list is an object, any other list an array.
json_write <- function(value) {
  if (inherits(value, "json")) return(unclass(value))
  if (is.null(value)) return("null")
  if (is.character(value)) return(json_string(value))
  if (is.logical(value)) return(tolower(value))
  if (is.numeric(value)) return(sprintf("%.15g", value))
  items <- vapply(value, json_write, "")
  if (is.null(names(value))) return(paste0("[", paste(items, collapse = ","), "]"))
  if (length(value) == 0) return("{}")
  paste0("{", paste0(json_string(names(value)), ":", items, collapse = ","), "}")
}
