package protocol

// Admission says whether the caller would get a seat in a room just now: GET /api/rooms/{code}/admission.
type Admission struct {
	// Refusal is what the room's socket would answer. It is absent if they would be seated.
	Refusal *Error `json:"refusal,omitempty"`
}
