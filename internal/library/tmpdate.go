package library

func (m *Medium) takeDateIfTruer(other *Medium) bool {
	truer := other.TakenTrust > m.TakenTrust || other.TakenTrust == m.TakenTrust && other.TakenLocal < m.TakenLocal
	if truer {
		m.take(takenDetail, other)
	}
	return truer
}
