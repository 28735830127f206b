library(dagitty)
# An older idea: dag { price -> rain }
farm <- dagitty("dag {
  soil -> \"crop yield\" <- rain
  \"crop yield\" -> price
}")
latents(farm) <- c("soil")
coordinates(farm) <- list(x = c(soil = 0))
plot(farm)
