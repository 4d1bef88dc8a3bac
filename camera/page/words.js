"use strict";

// The page's own words. The score and the calls come translated from the computer.
const WORDS = {
  en: {
    other: "Українська",
    starting: "Allow the camera when the phone asks.",
    connecting: "Looking for the computer. Stay on its Wi-Fi. If Sonor was closed, scan its new code.",
    sending: "● Sonor is watching. Keep the phone still, with the whole board in view.",
    taken: "Another phone is the camera. Close Sonor's page there to use this one.",
    expired: "This code is no longer in use. Scan the new one on the computer.",
    denied: "The camera is not allowed. Allow it in the browser's settings for this page, then reload the page.",
    failed: "The camera does not start. Close other apps that use it, or open this page in Chrome or Safari.",
    why: "Why did the browser warn me?",
    because: "This page comes from your own computer, which no certificate authority knows. The pictures are " +
      "encrypted and go to that computer only. If the browser asks again, this is what to tap.",
  },
  uk: {
    other: "English",
    starting: "Дозвольте доступ до камери, коли телефон запитає.",
    connecting: "Шукаємо комп’ютер. Залишайтеся в його мережі Wi-Fi. Якщо Сонор закривали, відскануйте новий код.",
    sending: "● Сонор стежить за грою. Не рухайте телефон; має бути видно всю дошку.",
    taken: "Камерою вже є інший телефон. Закрийте на ньому сторінку Сонора, щоб знімати цим.",
    expired: "Цей код уже не діє. Відскануйте новий на комп’ютері.",
    denied: "Немає дозволу на камеру. Надайте його в налаштуваннях браузера для цієї сторінки й оновіть її.",
    failed: "Камера не вмикається. Закрийте інші застосунки з камерою або відкрийте сторінку в Chrome чи Safari.",
    why: "Чому браузер попередив про небезпеку?",
    because: "Цю сторінку надсилає ваш власний комп’ютер, якого не знає жоден центр сертифікації. Зображення " +
      "зашифровані й надходять лише на нього. Якщо браузер запитає знову, торкніться ось цього.",
  },
};
