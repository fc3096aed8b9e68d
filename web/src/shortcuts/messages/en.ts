export default {
  title: 'Keyboard shortcuts',
  move: 'Move',
  open: 'Open',
  selectOrPause: 'Select, or pause',
  seek: 'Skip in a video',
  selectRange: 'Select a range',
  zoom: 'Zoom',
  info: 'Info',
  slideshow: 'Slideshow',
};
