import Swiper from "swiper";
import { A11y, Pagination } from "swiper/modules";
import "swiper/css";
import "swiper/css/pagination";

const swiper = new Swiper(".swiper", { modules: [A11y, Pagination], pagination: { el: ".swiper-pagination", clickable: true } });
for (const type of ["sliderFirstMove", "slideChange", "tap", "transitionEnd"]) {
  swiper.on(type, () => console.log(type, swiper.activeIndex));
}
end.onclick = () => {
  console.log(swiper.wrapperEl.style.transform, scrollY);
  console.log("done");
};
