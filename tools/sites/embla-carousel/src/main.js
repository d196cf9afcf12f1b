import EmblaCarousel from "embla-carousel";

const embla = EmblaCarousel(frame);
for (const type of ["pointerDown", "pointerUp", "select"]) {
  embla.on(type, () => console.log(type, embla.selectedScrollSnap()));
}
slides.onclick = e => console.log("click", e.target.textContent);
end.onclick = () => {
  console.log(embla.slidesInView().includes(embla.selectedScrollSnap()), scrollY);
  console.log("done");
};
