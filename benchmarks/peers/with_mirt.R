# Point estimates of the 2PL for the CSV file in the first argument. Prints the seconds that the fit alone took.
suppressMessages(library(mirt))
responses <- read.csv(commandArgs(TRUE)[1])
cat(system.time(mirt(responses, 1, "2PL", quadpts = 41, verbose = FALSE))[["elapsed"]])
