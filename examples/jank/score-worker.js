importScripts('orders.js');
postMessage(orders.map(score));
