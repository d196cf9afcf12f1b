import * as d3 from "d3";
const svg = d3.select("#chart");
const x = d3.scaleLinear([0, 100], [0, 600]);
const dots = svg.append("g");
const axis = svg.append("g").attr("transform", "translate(0,270)").call(d3.axisBottom(x));
dots.selectAll("circle").data(d3.range(0, 100, 7)).join("circle")
  .attr("id", (d) => "dot" + d).attr("cx", x).attr("cy", (d) => 30 + (d * 37) % 200).attr("r", 6);
svg.call(d3.zoom()
  .on("zoom", ({ transform }) => {
    dots.attr("transform", transform);
    axis.call(d3.axisBottom(transform.rescaleX(x)));
  })
  .on("end", ({ transform: { k, x, y } }) => console.log([k, x, y].map((n) => n.toFixed(3)).join(" "))));
d3.select("#dot49").call(d3.drag().on("drag", function ({ x, y }) {
  d3.select(this).attr("cx", x.toFixed(2)).attr("cy", y.toFixed(2));
}));
d3.select("#report").on("click", () => {
  console.log(axis.selectAll("text").nodes().map((text) => text.textContent).join(" "));
  console.log(d3.select("#dot49").node().outerHTML);
  console.log("done");
});
