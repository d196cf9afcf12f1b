import { provideHttpClient, withXhr } from '@angular/common/http';
import { ChangeDetectionStrategy, Component, provideZoneChangeDetection } from '@angular/core';
import { bootstrapApplication } from '@angular/platform-browser';
import { provideRouter, RouterLink, RouterOutlet } from '@angular/router';

@Component({ template: '<h1>Home</h1>' })
class Home {}

@Component({
  selector: 'app-root',
  changeDetection: ChangeDetectionStrategy.Eager,
  imports: [RouterLink, RouterOutlet],
  template: '<nav><a routerLink="/">Home</a> <a id="go" routerLink="/orders">Orders</a></nav><router-outlet />',
})
class App {}

const routes = [
  { path: '', title: 'Home', component: Home },
  { path: 'orders', title: 'Orders', loadComponent: () => import('./orders').then((module) => module.Orders) },
];
bootstrapApplication(App, { providers: [provideZoneChangeDetection(), provideRouter(routes), provideHttpClient(withXhr())] })
  .then((app) => app.whenStable())
  .then(() => console.log('stable'));
