package main

import "github.com/loopsim/loopsim/internal/cost"

// priors are where the fit starts, and what it stays near for a kind that the workloads say little about.
// Those of Task and Frame come from the recorded timing scenarios, and are not fitted.
var priors = [cost.Kinds]struct {
	name  string
	price float64
}{
	cost.Task:          {"Task", 40_000},
	cost.NodeCallback:  {"NodeCallback", 10_000},
	cost.Microtask:     {"Microtask", 60},
	cost.Callback:      {"Callback", 1000},
	cost.ColdStep:      {"ColdStep", 100},
	cost.WarmStep:      {"WarmStep", 40},
	cost.FastStep:      {"FastStep", 15},
	cost.HotStep:       {"HotStep", 4},
	cost.SourceByte:    {"SourceByte", 10},
	cost.CodeByte:      {"CodeByte", 50},
	cost.AllocatedByte: {"AllocatedByte", 0.2},
	cost.Element:       {"Element", 20},
	cost.Comparison:    {"Comparison", 0.5},
	cost.SortStep:      {"SortStep", 15},
	cost.Character:     {"Character", 0.5},
	cost.Match:         {"Match", 5},
	cost.JSONByte:      {"JSONByte", 3},
	cost.Lookup:        {"Lookup", 30},
	cost.ClonedValue:   {"ClonedValue", 100},
	cost.HostCall:      {"HostCall", 50},
	cost.PromiseStep:   {"PromiseStep", 700},
	cost.MovedBuffer:   {"MovedBuffer", 5000},
	cost.DeflatedByte:  {"DeflatedByte", 21},
	cost.InflatedByte:  {"InflatedByte", 2.3},
	cost.Wrapper:       {"Wrapper", 300},
	cost.Mutation:      {"Mutation", 200},
	cost.ParsedNode:    {"ParsedNode", 500},
	cost.SearchedNode:  {"SearchedNode", 10},
	cost.Measurement:   {"Measurement", 500},
	cost.CanvasCall:    {"CanvasCall", 50},
	cost.CanvasDraw:    {"CanvasDraw", 1000},
	cost.IntlData:      {"IntlData", 3_000_000},
	cost.IntlFormatter: {"IntlFormatter", 30_000},
	cost.IntlFormat:    {"IntlFormat", 1000},
	cost.ProcessCall:   {"ProcessCall", 10_000},
	cost.DatabaseTask:  {"DatabaseTask", 5000},
	cost.StoredRecord:  {"StoredRecord", 1500},
	cost.NetworkByte:   {"NetworkByte", 2.3},
	cost.Request:       {"Request", 65_000},
	cost.Response:      {"Response", 240_000},
	cost.Window:        {"Window", 4_000_000},
	cost.Realm:         {"Realm", 1_000_000},

	cost.Style:     {"Style", 1000},
	cost.Animation: {"Animation", 30_000},

	cost.LayoutPass:    {"LayoutPass", 10_000},
	cost.LayoutBox:     {"LayoutBox", 2000},
	cost.LayoutText:    {"LayoutText", 5000},
	cost.LayoutSibling: {"LayoutSibling", 400},

	cost.Frame:     {"Frame", 700_000},
	cost.ColdFrame: {"ColdFrame", 1_000_000},
	cost.Raster:    {"Raster", 3000},
	cost.Layer:     {"Layer", 50_000},
	cost.PaintBox:  {"PaintBox", 1000},
}
