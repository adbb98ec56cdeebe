package geom

// GCD returns the greatest common divisor of two numbers of either sign. It is 0 only if both are.
func GCD(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}
