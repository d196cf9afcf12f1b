package values

// Lerp returns the number at t between two others. It is written so that no processor fuses its operations, which
// would change the last bit.
func Lerp(a, b, t float64) float64 { return a + float64((b-a)*t) }
