import { probe, count, text } from "probe";
import * as d3 from "d3";
import "d3-transition";
const width = chart.clientWidth, svg = d3.select(chart).append("svg").attr("width", width).attr("height", 300);
const axis = svg.append("g").attr("transform", "translate(40,0)");
function draw(n) {
  const data = d3.range(n).map((i) => (i * 37) % 101 * n), y = d3.scaleLinear([0, d3.max(data)], [290, 10]).nice();
  svg.selectAll("rect").data(data).join("rect").transition().duration(300)
    .attr("x", (_, i) => 40 + i * (width - 40) / n).attr("width", 2).attr("y", y).attr("height", (d) => 290 - y(d)).style("fill", "teal");
  axis.transition().duration(300).call(d3.axisLeft(y));
}
draw(100);
go.onclick = () => draw(200);
probe("click", () => `${width} wide, ${count("rect")} bars, ${count(".tick")} ticks, ${text(".tick:last-child")}, last at ${Math.round(svg.node().lastChild.getBBox().x)}`);
