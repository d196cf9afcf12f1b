import { HttpClient } from '@angular/common/http';
import { ChangeDetectionStrategy, Component, inject } from '@angular/core';

type Order = { id: number; late: boolean };

// It has no signals, so only zone.js tells Angular that something has changed.
@Component({
  changeDetection: ChangeDetectionStrategy.Eager,
  template: `
    <h1>Orders</h1>
    <button id="late" (click)="keepLate()">Late</button>
    <ul>@for (order of orders; track order.id) { <li>Order {{ order.id }}</li> }</ul>`,
  styles: 'li { padding: 2px }',
})
export class Orders {
  orders: Order[] = [];

  constructor() {
    inject(HttpClient).get<Order[]>('/api/orders.json').subscribe((orders) => (this.orders = orders));
  }

  keepLate() {
    this.orders = this.orders.filter((order) => order.late);
  }
}
