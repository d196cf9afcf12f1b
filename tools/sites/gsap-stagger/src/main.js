import { probe } from "probe";
import gsap from "gsap";
boxes.innerHTML = '<div class="box" style="width: 40px; height: 10px; margin: 2px; background: teal"></div>'.repeat(150);
go.onclick = () => gsap.to(".box", { x: 120, width: "50%", rotation: 180, opacity: 0.5, backgroundColor: "#f00", duration: 0.4, stagger: 0.003 });
probe("click", () => {
  const last = boxes.lastChild, style = getComputedStyle(last);
  return `${Math.round(last.getBoundingClientRect().left)} ${last.offsetWidth} ${style.opacity} ${style.backgroundColor}`;
});
