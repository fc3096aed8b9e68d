import { mount } from 'svelte';
import { session } from './account/session.svelte';
import './app.css';
import App from './App.svelte';
import { withMessages } from './i18n/catalogue.svelte';
import { watchTaps } from './ui/taps';

watchTaps();
session.start();
withMessages(App).then((app) => mount(app, { target: document.body }));

// Browsers offer service workers only over HTTPS and on localhost.
if (import.meta.env.PROD) addEventListener('load', () => navigator.serviceWorker?.register('/service-worker.js'));
