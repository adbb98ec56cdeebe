package analyze

// Course is where and when a ship flies. Two ships with one apgcode have the same Direction and Lane just when
// one passes through the very cells of the other, and their timings then differ by the generations between them.
type Course struct {
	// Direction is N, SE and so on, with north at the top, or for an oblique ship NNE, ESE and so on.
	// Under a hexagonal rule it goes by the rows and columns in which the cells are stored.
	Direction string `json:"direction"`
	// Lane rises towards the ship's right. Neighbouring lanes of a glider are a half-diagonal apart.
	Lane int64 `json:"lane"`
	// Timing is the generation at which the ship passes the origin's level, counted from the pattern as it was given.
	// A ship that follows another has the greater timing.
	Timing int64 `json:"timing"`
}
