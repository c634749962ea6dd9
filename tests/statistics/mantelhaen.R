# Writes the values that test_dif.py holds:
#   Rscript tests/quality/mantelhaen.R DATA_FOLDER > tests/quality/mantelhaen.json
read <- function(name) read.csv(file.path(commandArgs(TRUE)[1], name), colClasses = "character")
answers <- read("medical_raw.csv")
gender <- read("medical_raw.persons.csv")$gender
right <- 1 * mapply(`==`, answers, read("medical_raw.key.csv")$key)
known <- gender %in% c("female", "male")
right <- right[known, ]
gender <- factor(gender[known], c("female", "male"))

tests <- function(anchors) t(sapply(seq_len(ncol(right)), function(item) {
  score <- rowSums(right[, anchors | seq_along(anchors) == item])
  counts <- table(gender, factor(right[, item], 1:0), score)
  test <- mantelhaen.test(counts[, , apply(counts, 3, sum) > 1])
  c(test$estimate, test$conf.int, test$statistic, test$p.value)
}))
unflagged <- function(found) !(found[, 5] < 0.05 & abs(2.35 * log(found[, 1])) >= 1)

anchors <- rep(TRUE, ncol(right))
first <- final <- tests(anchors)
while (any(unflagged(final) != anchors)) {
  anchors <- unflagged(final)
  final <- tests(anchors)
}

# Each row: the odds ratio, its 95% interval, chi-square and p.
rows <- function(found) paste0("[", apply(signif(found, 9), 1, paste, collapse = ","), "]", collapse = ",\n")
cat('{"unpurified": [\n', rows(first), '],\n"purified": [\n', rows(final), "]}\n", sep = "")
