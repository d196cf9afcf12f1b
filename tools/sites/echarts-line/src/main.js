import { probe } from "probe";
import * as echarts from "echarts";
const view = echarts.init(chart), data = (k) => Array.from({ length: 1500 }, (_, i) => [i, Math.round(k * Math.sin(i / k))]);
let finished = 0;
view.on("finished", () => finished = 1);
view.setOption({ xAxis: {}, yAxis: {}, animationDuration: 300, series: [{ type: "line", showSymbol: false, data: data(30) }] });
go.onclick = () => view.setOption({ series: [{ data: data(70) }] });
probe("click", () => `${view.getWidth()}x${view.getHeight()}, y from ${view.getModel().getComponent("yAxis").axis.scale.getExtent()}, finished ${finished}`);
