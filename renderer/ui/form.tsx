import type { ReactNode } from 'react';

interface FormProps {
  /** For a submit button that stands outside it. */
  id?: string;
  className?: string;
  /** While its work is pending, Enter does not start it again. */
  isPending?: boolean;
  onSubmit: () => void;
  children: ReactNode;
}

export function Form({
  id,
  className = 'stack',
  isPending,
  onSubmit,
  children,
}: FormProps): ReactNode {
  return (
    <form
      id={id}
      className={className}
      onSubmit={(event) => {
        event.preventDefault();
        if (!isPending) onSubmit();
      }}
    >
      {children}
    </form>
  );
}
