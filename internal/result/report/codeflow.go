package report

type sarifCodeFlow struct {
	Threads []sarifThreadFlow `json:"threadFlows"`
}

type sarifThreadFlow struct {
	Locations []sarifFlowLocation `json:"locations"`
}

type sarifFlowLocation struct {
	Location sarifLocation `json:"location"`
}

// sarifCodeFlows returns a finding's trace as one flow of one thread, or nil if it has none.
func (r *Report) sarifCodeFlows(f Finding) []sarifCodeFlow {
	if len(f.Trace) == 0 {
		return nil
	}
	var thread sarifThreadFlow
	var lines sourceLines
	for _, step := range f.Trace {
		path := f.pathOf(step)
		region := sarifRegion{StartLine: step.Line, StartColumn: utf16Column(lines.at(path, step.Line), step.Column)}
		location := r.sarifLocations(path, region)[0]
		location.Message = sarifMessage(step.Message)
		thread.Locations = append(thread.Locations, sarifFlowLocation{location})
	}
	return []sarifCodeFlow{{[]sarifThreadFlow{thread}}}
}
