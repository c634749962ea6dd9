# Writes the values that test_mirt.py holds:
#   Rscript tests/quality/mirt.R DATA_FOLDER > tests/quality/mirt.json
suppressMessages(library(mirt))
folder <- commandArgs(TRUE)[1]

numbers <- function(x) paste0("[", paste(ifelse(is.na(x), "null", signif(x, 6)), collapse = ","), "]")

case <- function(file, itemtype, model, with_gaps = FALSE) {
  data <- as.matrix(read.csv(file.path(folder, paste0(file, ".csv"))))
  data <- data - min(data)
  if (with_gaps) data[(row(data) + 2 * col(data)) %% 5 == 0] <- NA
  # Only the statistics are compared, so the parameters are rounded estimates, held fixed.
  values <- mod2values(mirt(data, 1, itemtype, verbose = FALSE, TOL = 1e-3))
  values$value <- round(values$value, 3)
  fit <- mirt(data, 1, itemtype, pars = values, TOL = NaN, verbose = FALSE)
  ability <- fscores(fit, quadpts = 201, theta_lim = c(-8, 8))
  some <- 1 + 0:39 * (nrow(data) %/% 40)
  squares <- itemfit(fit, "infit", Theta = ability)
  q3 <- residuals(fit, type = "Q3", Theta = ability, verbose = FALSE)
  q3 <- q3[seq_len(min(12, ncol(q3))), seq_len(min(12, ncol(q3)))]
  fields <- list(
    slope = values$value[values$name == "a1"],
    intercepts = values$value[grepl("^d[1-9]?$", values$name)],
    guessing = values$value[values$name == "g"],
    ability = ability[some],
    lz = personfit(fit, Theta = ability)$Zh[some],
    infit = squares$infit,
    outfit = squares$outfit,
    q3 = q3[upper.tri(q3)]
  )
  if (!with_gaps) {
    summed <- itemfit(fit, "S_X2")
    classical <- itemstats(data)
    fields <- c(fields, list(
      s_x2 = summed$S_X2,
      s_x2_df = summed$df.S_X2,
      s_x2_p = summed$p.S_X2,
      overall = unlist(classical$overall[c("mean_total.score", "sd_total.score", "alpha", "SEM.alpha")]),
      mean = classical$itemstats$mean,
      sd = classical$itemstats$sd,
      item_rest = classical$itemstats$total.r_if_rm,
      alpha_without = classical$itemstats$alpha_if_rm
    ))
  }
  lines <- paste0('  "', names(fields), '": ', sapply(fields, numbers), collapse = ",\n")
  sprintf(' {"file": "%s", "model": "%s", "with_gaps": %s,\n%s}', file, model, tolower(with_gaps), lines)
}

cases <- c(
  case("lsat7", "2PL", "2pl-logit"),
  case("sat12_scored", "2PL", "2pl-logit"),
  case("pisa2018_can_math", "3PL", "3pl-logit"),
  case("pisa2018_can_math", "2PL", "2pl-logit", with_gaps = TRUE),
  case("science", "graded", "graded"),
  case("science", "gpcm", "gpcm")
)
cat(sprintf('{"mirt": "%s", "cases": [\n%s\n]}\n', packageVersion("mirt"), paste(cases, collapse = ",\n")))
