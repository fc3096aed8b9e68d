const slideMs = 4000;

interface Surroundings {
  scene(): HTMLElement | undefined;
  /** Of the medium that is shown. */
  id(): string;
  /** Answers whether there was another medium. */
  next(): Promise<boolean | undefined>;
}

/** Steps on by itself, on the whole screen. Make it while a component mounts. */
export class Slideshow {
  running = $state(false);

  constructor(private readonly surroundings: Surroundings) {
    const { scene, id } = surroundings;
    // A video that is playing moves it on when it ends.
    $effect(() => {
      if (!this.running || !id()) return;
      const timer = setInterval(() => scene()?.querySelector('video')?.paused === false || this.advance(), slideMs);
      return () => clearInterval(timer);
    });
    // Where the whole screen can't be had, as on an iPhone, the window will do.
    $effect(() => {
      const element = scene();
      if (!this.running || !element) return;
      const onchange = () => (this.running = !!document.fullscreenElement);
      element.addEventListener('fullscreenchange', onchange);
      element.requestFullscreen?.().catch(() => {});
      return () => {
        element.removeEventListener('fullscreenchange', onchange);
        if (document.fullscreenElement) document.exitFullscreen().catch(() => {});
      };
    });
  }

  async advance() {
    if (!(await this.surroundings.next())) this.running = false;
  }
}
