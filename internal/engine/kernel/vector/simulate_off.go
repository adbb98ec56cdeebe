//go:build !simulate512

package vector

const simulated = false

func (m *Machine) simulate(*Routine) {}
